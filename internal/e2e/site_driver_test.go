package e2e

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"testing"
)

// A site is what "corebook site" wrote, in a subfolder of a plain file server.
type site struct {
	*workspace
	lab
	out, origin, address string
}

func newSite(t *testing.T) *site {
	t.Helper()
	s := &site{workspace: newWorkspace(t, "jupyter-lite"), out: filepath.Join(t.TempDir(), "site")}
	const subfolder = "/school/core%20war/"
	routes := http.NewServeMux()
	routes.Handle(subfolder, http.StripPrefix("/school/core war", http.FileServer(http.Dir(s.out))))
	routes.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/favicon.ico" {
			t.Errorf("the site asked for %s, outside its folder", r.URL)
		}
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	t.Cleanup(server.CloseClientConnections) // Close would wait for a download that nobody reads.
	s.origin, s.address, s.lab = server.URL+"/", server.URL+subfolder, lab{newBrowser(t)}
	return s
}

// publish runs in this clone, where the kernel can be compiled.
func (s *site) publish(t *testing.T, args ...string) {
	t.Helper()
	cmd := s.workspace.command(s.corebook, append([]string{"site", "--out", s.out}, args...)...)
	cmd.Dir = ""
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func (s *site) visit(notebook string) {
	s.open(s.address + "lab/index.html?path=" + url.QueryEscape(notebook))
	s.awaitKernel(notebook)
}

const contents = "jupyterapp.serviceManager.contents"

// stored is a notebook as the browser has saved it, in the page's JavaScript.
func stored(notebook string) string {
	return fmt.Sprintf("%s.get(%q, {content: true}).then(file => JSON.stringify(file.content))", contents, notebook)
}

// upload does what the file panel's button does.
func (s *site) upload(name string, data []byte) {
	s.script(`await %s.save(%q, {type: "file", format: "base64", name: %q, content: %q})`,
		contents, name, filepath.Base(name), base64.StdEncoding.EncodeToString(data))
}

// start runs code in the first cell, and does not wait for it.
func (s *site) start(code string) {
	s.setSource(0, code)
	s.script("(%s).content.activeCellIndex = 0", panel)
	s.begin("notebook:run-cell")
}

// shown waits for the cell that was started, and returns the text of its output.
func (s *site) shown() string {
	s.await(`!` + cell(0) + `.textContent.includes("[*]")`)
	return evaluate[string](s.browser,
		"ran.then(() => JSON.stringify("+panel+".content.model.cells.get(0).outputs.toJSON()))")
}

func (s *site) execute(code string) string {
	s.start(code)
	return s.shown()
}
