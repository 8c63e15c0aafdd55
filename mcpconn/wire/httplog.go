package wire

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// carriedKey finds, in a request's context, the entry of the message that it carries.
type carriedKey struct{}

// An HTTPLogger is an http.RoundTripper that logs the status and headers of each exchange, and no body.
type HTTPLogger struct {
	Log  *Log
	Base http.RoundTripper
	// Private has the headers that are masked whatever their names.
	Private http.Header
	// IsAside keeps the exchanges apart from the message that caused them, as those of signing in are.
	IsAside bool
}

// RoundTrip implements http.RoundTripper.
func (h *HTTPLogger) RoundTrip(request *http.Request) (*http.Response, error) {
	began, address := time.Now(), secret.MaskURL(request.URL.String())
	response, err := h.Base.RoundTrip(request)
	entry := &Entry{Source: HTTP, Elapsed: time.Since(began), http: jsondoc.NewObject(
		jsondoc.Member{Name: "method", Value: jsondoc.NewString(request.Method)},
		jsondoc.Member{Name: "url", Value: jsondoc.NewString(address)},
		jsondoc.Member{Name: "requestHeaders", Value: h.shown(request.Header)},
	)}
	if err != nil {
		entry.text = fmt.Sprintf("%s %s · %v", request.Method, address, err)
		entry.IsFailure = request.Context().Err() == nil
	} else {
		entry.text = fmt.Sprintf("%s %s · %d %s", request.Method, address, response.StatusCode,
			http.StatusText(response.StatusCode))
		entry.http = entry.http.With("status", jsondoc.NewInt(int64(response.StatusCode))).
			With("responseHeaders", h.shown(response.Header))
		entry.IsFailure = response.StatusCode >= http.StatusBadRequest
	}
	carried, ok := request.Context().Value(carriedKey{}).(*Entry)
	if ok && carried.pair != nil && carried.pair.request == carried && !h.IsAside {
		entry.pair = carried.pair
		defer carried.pair.http.Store(entry)
	}
	h.Log.add(entry)
	return response, err
}

func (h *HTTPLogger) shown(header http.Header) jsondoc.Value {
	var members []jsondoc.Member
	for _, name := range slices.Sorted(maps.Keys(header)) {
		value := secret.MaskURL(strings.Join(header[name], ", "))
		if h.Private[name] != nil || secret.IsSetting(name) {
			value = secret.Mask
		}
		members = append(members, jsondoc.Member{Name: name, Value: jsondoc.NewString(value)})
	}
	return jsondoc.NewObject(members...)
}
