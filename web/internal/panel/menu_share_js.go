package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func shareMenu(c *controls, m model.ShareMenu, work *workspace.Workspace) *vecty.HTML {
	action := func(name, label string, onClick func(), more ...vecty.MarkupOrChild) *vecty.HTML {
		return c.button(name, label, closingMenu(work, onClick), more...)
	}
	locked := flag("disabled", !m.CanDescribe)
	return stack(
		row(class("the-link"),
			textField("link", m.Link, class("grow"), flag("readonly", true), ariaLabel("The link"),
				attribute("placeholder", m.LinkWait)),
			action("share-link", "Copy link", work.Sharing.CopyLink, class("primary")),
		),
		faultLine("link", m.LinkFault),
		shownIf(m.LinkFault == "", footnote(m.LinkRemark)),
		labelled("Title", textField("title", m.Title, c.input(work.Deck.SetTitle), partOfRun(), locked)),
		labelled("Note", c.textArea("note", m.Note, work.Deck.SetNote, attribute("rows", "2"), partOfRun(), locked)),
		shownIf(!m.CanDescribe, badParagraph("The script has an error. Until it is fixed, change these two there.")),

		subheading("Report"),
		row(
			action("copy-report", "Copy as bug report", work.Sharing.CopyReport),
			footnote("Markdown that fits in a GitHub comment"),
		),

		subheading("Download"),
		row(
			action("save", ".motion", work.Sharing.DownloadText),
			action("export-svg", "SVG", work.Sharing.ExportSVG),
			action("export-animation", "Animated SVG", work.Sharing.ExportAnimation),
			action("export-json", "JSON Lines", work.Sharing.ExportJSON),
			action("export-csv", "CSV", work.Sharing.ExportCSV),
		),
		footnote("The animation shows "+m.AnimatedPart+"."),

		subheading("Show someone"),
		row(
			action("copy-embed", "Copy embed code", work.Sharing.CopyEmbed),
			c.button("share-add-step", "Add a step at the playhead", work.Lesson.AddStep),
			c.button("share-present", "Present", work.Lesson.StartPresenting),
		),
		elem.Label(class("field", "share-base"), muted("Share base: the public copy that links point to"),
			c.committedField("share-base", m.TypedBase, work.Sharing.SetBase, attribute("placeholder", m.Base),
				invalidIf("share-base", m.BaseFault)),
		),
		faultLine("share-base", m.BaseFault),
	)
}
