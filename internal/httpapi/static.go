package httpapi

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io/fs"
	"net/http"
	"strings"
	"sync"
)

var (
	//go:embed openapi.json
	description []byte
	//go:embed page/index.html
	markup string
	//go:embed page/style.css
	style string
	//go:embed page/*.js
	scripts embed.FS
)

// page joins the page's files into one document, and returns it with a policy
// that allows only them. One document takes one invocation to load, and has no
// relative link to break at /stage, where /stage/ was meant.
var page = sync.OnceValues(func() (document []byte, policy string) {
	var joined []byte
	paths, _ := fs.Glob(scripts, "page/*.js") // Embedded files can't fail.
	for _, path := range paths {
		part, _ := scripts.ReadFile(path)
		joined = append(joined, part...)
	}
	script := string(joined)
	document = []byte(strings.NewReplacer(
		"<style></style>", "<style>"+style+"</style>",
		`<script type="module"></script>`, `<script type="module">`+script+"</script>",
	).Replace(markup))
	return document, "default-src 'none'; script-src " + hashSource(script) + "; style-src " + hashSource(style) +
		"; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
})

func hashSource(text string) string {
	// A browser hashes the text with its line ends normalized.
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func (Handler) servePage(w http.ResponseWriter, _ *http.Request) response {
	document, policy := page()
	w.Header().Set("Content-Security-Policy", policy)
	return success("text/html; charset=utf-8", document)
}

func (Handler) serveDescription(http.ResponseWriter, *http.Request) response {
	return success("application/json", description)
}
