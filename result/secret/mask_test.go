package secret

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mcploupe/result/jsondoc"
)

const generated = "Qm7vX2pLr9Tz4Kd8Wn3Ys6Hb"

func TestWhichArgumentsAreSecret(t *testing.T) {
	const commit = "9fceb02d0ae598e95dc970b74767f19372d61af8"
	for pair, want := range map[string]bool{
		"github_token=abc": true, "aws_secret_access_key=x": true, "sessionToken=word": true, "pwd=hunter2": true,
		"Cookie=a=b": true, "PGPASSWORD=postgres": true, "APIKey2=x": true, "token=" + generated: true,
		"token=" + commit: true, "stripe_key=" + generated: true, "API_KEY_PROD=" + generated: true,
		"password=/hunter9x": true, "secret=ABCDEF": true, "secret_value=x": true, "SecretString=x": true,
		"db_pass=word":            true,
		"password_confirmation=x": true, "auth=bob:hunter6x": true, "token=my-secret": true,
		"Authorization=Basic abc": true,

		"token=ETH/USDC": false, "token=Wrapped_Ether": false, "token=[SEP]": false, "token=日本語": false,
		"token=usd-coin":         false,
		"authorization=approved": false, "cookie=chocolate-chip": false, "license_key=apache-2.0": false,
		"has_password=pending": false, "render_pass=shadow_map_1": false, "pass=2024-03-01T10:00:00Z": false,

		"token=ETH": false, "from_token=stETH": false, "token=0x" + commit: false, "token=bitcoin": false,
		"page_token=" + generated: false, "nextPageToken=" + generated: false, "key=" + generated: false,
		"cache_key=" + generated: false, "sha=" + commit: false, "max_tokens=500": false, "pwd=/home/me": false,
		"secret_name=prod/db": false, "password_min_length=12": false, "author=Ann": false, "path=" + generated: false,
	} {
		name, value, _ := strings.Cut(pair, "=")
		if got := IsArgument(name, jsondoc.NewString(value)); got != want {
			t.Errorf("%s: got %t", pair, got)
		}
	}
}

func TestSecretsThatATextGivesAway(t *testing.T) {
	for _, text := range []string{ // each § is the secret
		`{"access_token": "§", "expires_in": 3600}`, `{\"access_token\":\"§\"}`, `{'refresh_token': '§'}`,
		"postgres://u:§@db/app", "see https://h/a?page=2&api_key=§&b=c.", "https://h/f?X-Amz-Signature=§",
		"redis://a:1,redis://u:§@b", "url: amqp://u:§@b/c", "https://§@github.com/o/r",
		"SHOP_API_KEY=§\nHOME=/root", "password: §", "Authorization: Bearer §", "Use Bearer §.",
		"Server=h;Password=§;Port=1", "https://hooks.slack.com/services/T0/B0/§", "§ is the access_token=§",
		"<password>§</password>", "run --password § now", "Your API key: §", `[ {"value": "§", "name": "API_KEY"} ]`,
		`{"set-cookie": ["§"], "tokens": ["§"], "secrets": {"db": "§"}, "access_token": {"value": "§"}}`,
	} {
		set := NewSet().Counting()
		got := set.Text(strings.ReplaceAll(text, "§", generated))
		if got != strings.ReplaceAll(text, "§", Mask) || set.Count() != 1 {
			t.Errorf("got %q, counted as %d", got, set.Count())
		}
	}
	for text, want := range map[string]string{
		"<h>Cookie: a=b</h>\n1,Cookie: a=b,5": "<h>Cookie: ***</h>\n1,Cookie: ***,5",
		"DB_PASSWORD=a&b;c\nA=1":              "DB_PASSWORD=***\nA=1",
		"Uid=sa;Password=My Pass 99;Port=1":   "Uid=sa;Password=***;Port=1",
		"host=db password=plainword port=1":   "host=db password=*** port=1",
		"postgres://app:pa/ss99@db/x":         "postgres://app:***@db/x",
		`{ "password": 48291736 }`:            `{ "password": "***" }`,
		"key ghp_" + generated + ".":          "key ***.",
		"Set-Cookie: id=7; Path=/\nnext":      "Set-Cookie: ***\nnext",
		`{"password":"a\"b","c":1}`:           `{"password":"***","c":1}`,
		"-----BEGIN PRIVATE KEY-----\n" + generated + generated +
			"\n-----END": "-----BEGIN PRIVATE KEY-----***-----END",
	} {
		if got := NewSet().Text(text); got != want {
			t.Errorf("got %q", got)
		}
	}
}

func TestOrdinaryTextStaysWhole(t *testing.T) {
	set := NewSet("postgres", "orders")
	for _, text := range []string{
		"postgresql postgres postgres://postgres@db/orders orders://1 list_orders orders.csv reorders",
		"https://github.com/o/r/commit/9fceb02d0ae598e95dc970b74767f19372d61af8?token=ETH&key=colour",
		"https://docs.example/d/" + generated + "/edit?pageToken=" + generated,
		`{"token":"USDC","password":"","pwd":"/srv","secret":true,"token_count":123456,"api_key":"${KEY}"}`,
		`{"password":"Enter your password"} postgres://user:password@host`,
		`{"labels":["Password:","Username:"]}`, `x = ["Password:", "Name:"]; say("Password: " + name + "!")`,
		"connect(password=pw, token=token); postgres://user:mypassword@localhost:5432/a@b",
		`{"secrets":["DB_URL"],"max_tokens":100000}`,
		"password = get_password(); token: string; api_key=os.environ[K1]; secret = self.secret1; key: uint64",
	} {
		if got := set.Text(text); got != text {
			t.Errorf("got %q", got)
		}
	}
}

func TestSecretsInJSON(t *testing.T) {
	const value = `{"note":"it is §","grant":{"access_token":"§"},"env":[{"name":"DB_PASSWORD","value":"¶"}],` +
		`"properties":{"password":{"type":"string"}}}`
	got := NewSet().Value(jsondoc.MustParse(strings.NewReplacer("§", generated, "¶", "swordfish").Replace(value)))
	if got.Raw() != strings.NewReplacer("§", Mask, "¶", Mask).Replace(value) {
		t.Errorf("got %s", got.Raw())
	}
}

func TestOnlyNamedVariablesOfTheEnvironmentAreSecret(t *testing.T) {
	found := InEnvironment([]string{
		"SHOP_API_KEY=one", "DATABASE_URL=postgres://u:two2@h/d", "PWD=/", "INVOCATION_ID=" + generated, "TOKEN=ETH",
		"DB_PASS=three words here", "SHOP_TOKEN=swordfish", "MAX_TOKENS=100000",
	})
	if !slices.Equal(found, []string{"one", "two2", "three words here", "swordfish"}) {
		t.Errorf("found %q", found)
	}
}

func TestMatches(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"a://u:***@h", "a://u:pw@h"}: true, {"a://u:***@h", "a://u:***@h"}: true, {"***ql ***", "postgresql x1"}: true,
		{"a://u:***@h", "a://u:pw@g"}: false, {"a *** b", "a two words b"}: false, {"***", "---"}: false,
		{"a***", "a"}: false, {"a", "ab"}: false,
	} {
		if Matches(pair[0], pair[1]) != want {
			t.Errorf("%q should give %t", pair, want)
		}
	}
}

func BenchmarkManyPasswords(b *testing.B) {
	for _, count := range []int{1000, 10_000, 100_000} {
		rows := make([]jsondoc.Value, count)
		for i := range rows {
			rows[i] = jsondoc.NewFacts("user", fmt.Sprint("user ", i), "password", fmt.Sprint("password-", i))
		}
		value := jsondoc.NewArray(rows...)
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				NewSet().Value(value)
			}
		})
	}
}

func TestStarsInATextExplainNoWord(t *testing.T) {
	set := NewSet().Counting()
	if set.Explains("Status: ***", "Status: FAILED") || !set.Explains("***ql ***", "postgresql "+generated) ||
		set.Count() != 2 {
		t.Errorf("it counted %d", set.Count())
	}
}

func TestALongPasswordMayStillBeGuessed(t *testing.T) {
	for value, want := range map[string]bool{"MyPassw0rd2024Summer": true, "Bearer " + generated: false} {
		set := NewSet().Counting()
		set.AddValue(jsondoc.NewString(value))
		if set.MaskedGuessable() != want {
			t.Errorf("%s should give %t", value, want)
		}
	}
}
