package e2e

import (
	"fmt"

	"github.com/chromedp/chromedp"
)

// A player is the first one on a page, used as a reader would.
type player struct{ *browser }

const firstPlayer = `document.querySelector(".corebook-player")`

// part is an element of the player, in the page's JavaScript.
func (player) part(id string) string {
	return fmt.Sprintf("%s?.shadowRoot?.getElementById(%q)", firstPlayer, id)
}

func (p player) text(id string) string {
	p.Helper()
	return evaluate[string](p.browser, p.part(id)+".textContent")
}

// point returns where on the screen a place within a part is.
func (p player) point(id, x, y string) (float64, float64) {
	p.Helper()
	at := evaluate[[2]float64](p.browser, fmt.Sprintf(`%s.player.then(({view}) => {
		const part = %s
		part.scrollIntoView({block: "nearest"})
		const {left, top, width, height} = part.getBoundingClientRect()
		return [left + %s, top + %s]
	})`, firstPlayer, p.part(id), x, y))
	return at[0], at[1]
}

func (p player) click(id string) {
	p.Helper()
	p.do(chromedp.MouseClickXY(p.point(id, "width / 2", "height / 2")))
}

func (p player) press(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

func (p player) awaitPosition(condition string) {
	p.Helper()
	p.await(p.part("scrub") + ".valueAsNumber " + condition)
}
