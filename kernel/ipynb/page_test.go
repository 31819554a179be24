package ipynb_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
)

func TestExport(t *testing.T) {
	const script = "<script>alert(1)</script>"
	prose := fmt.Sprintf(`{"cell_type":"markdown","attachments":{"a b.png":{"image/png":"QUJD"}},"source":%q}`,
		"# Title\r\nText:\n- item\n\n|a|b|\n|-|-|\n|1|2|\n\n<!-- secret -->\n\n![x](attachment:a%20b.png) [next](04.ipynb) [a](javascript:alert(1)) [b](java&#115;cript&colon;alert) "+
			"[c](&amp;#106;avascript:alert)\n\n<details><summary>Hint</summary>"+script+"<b onclick=alert>x</b></details>\n\n```\"><script>\nMOV <1\n```")
	kept := tagged("skip-execution", code("", `{"output_type":"display_data","data":{"text/html":"`+script+`"}}`))
	fresh, _ := run(t, parse(t, prose, code("draw"), code("print "+script), kept, code("fail "+script)))
	files := fresh.Export("a<script>")
	if len(files) != 3 || files[2].Name != "a<script>-02-1.png" ||
		!bytes.Equal(files[2].Data, []byte("pixels")) {
		t.Fatalf("got %d files", len(files))
	}
	page := string(files[1].Data)
	fixture.WantAll(t, page,
		"<h1>Title</h1>", "<li>item</li>", "<td>2</td>", `src="data:image/png;base64,QUJD"`, `href="04.ipynb"`,
		"<details><summary>Hint</summary>", "MOV &lt;1", "<b>3594</b>", "Oops: &lt;script&gt;",
	)
	for _, unwanted := range []string{"secret", "<script", `"javascript`, `"&#106`, "<b onclick"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page holds %s", unwanted)
		}
	}
}

func TestAPageLeavesOutWhatIsHidden(t *testing.T) {
	with := func(metadata, cell string) string { return `{"metadata":` + metadata + `,` + cell[1:] }
	raw := func(source string) string { return fmt.Sprintf(`{"cell_type":"raw","source":%q}`, source) }
	fresh, _ := run(t, parse(t,
		tagged("remove-cell", code("print secret\ndraw")), tagged("remove_cell", raw("secret")),
		tagged("hide-cell", `{"cell_type":"markdown","source":"secret"}`),
		tagged("remove-input", code("update secret\nprint one")), tagged("remove-output", code("draw")),
		with(`{"jupyter":{"source_hidden":true}}`, code("update secret\nprint two")),
		with(`{"jupyter":{"outputs_hidden":true}}`, code("draw")),
		raw("three <i>"), raw("---\ntitle: secret\n---"), with(`{"raw_mimetype":"text/latex"}`, raw("secret")),
	))
	files := fresh.Export("handout")
	page := string(files[1].Data)
	if len(files) != 2 || strings.Contains(page, "secret") || strings.Contains(page, "3594") {
		t.Errorf("%d files, and the page is\n%s", len(files), page)
	}
	fixture.WantAll(t, page, ">one\n", ">two\n", `pre-wrap">three &lt;i&gt;</div>`, "<code>draw")
}
