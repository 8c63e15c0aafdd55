package mcpconn

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"mcploupe/persist/textfile"
	"mcploupe/result/secret"
)

// network returns the transport for a target's proxy and certificate authority.
// Without a proxy of its own, it has that of HTTPS_PROXY, HTTP_PROXY and NO_PROXY.
func (t Target) network() (*http.Transport, error) {
	network := http.DefaultTransport.(*http.Transport).Clone()
	if address := t.Proxy; address != "" {
		if !strings.Contains(address, "://") {
			address = "http://" + address
		}
		proxy, err := url.Parse(address)
		if err != nil || proxy.Hostname() == "" ||
			!slices.Contains([]string{"http", "https", "socks5", "socks5h"}, proxy.Scheme) {
			return nil, fmt.Errorf("the proxy %q is not an http://, https:// or socks5:// URL", secret.MaskURL(address))
		}
		network.Proxy = http.ProxyURL(proxy)
	}
	if t.CACert != "" {
		text, err := textfile.Read(t.CACert)
		authorities, poolErr := x509.SystemCertPool()
		err = errors.Join(err, poolErr)
		if err != nil {
			return nil, fmt.Errorf("the certificate authority cannot be read: %w", err)
		}
		if !authorities.AppendCertsFromPEM(text) {
			return nil, fmt.Errorf("%s has no certificate in PEM form, which starts with -----BEGIN CERTIFICATE-----",
				t.CACert)
		}
		network.TLSClientConfig = &tls.Config{RootCAs: authorities, MinVersion: tls.VersionTLS12}
	}
	return network, nil
}
