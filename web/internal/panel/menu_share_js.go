package panel

import (
	"github.com/hexops/vecty"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func shareMenu(c *controls, m model.ShareMenu, work *workspace.Workspace) *vecty.HTML {
	const localAdvice = "Links now point at this machine. A reader can still paste one into Open in their own copy."
	action := func(name, label string, onClick func(), more ...vecty.MarkupOrChild) *vecty.HTML {
		return c.button(name, label, closingMenu(work, onClick), more...)
	}
	locked := flag("disabled", !m.CanDescribe)
	return stack(
		labelled("Title", textField("title", m.Title, c.input(work.Deck.SetTitle), partOfRun(), locked)),
		labelled("Note", c.textArea("note", m.Note, work.Deck.SetNote, attribute("rows", "3"), partOfRun(), locked)),
		shownIf(!m.CanDescribe, badParagraph("The script has an error. Until it is mended, change these two there.")),
		row(
			action("share-link", "Copy link", work.Sharing.CopyLink, class("primary")),
			action("copy-report", "Copy as bug report", work.Sharing.CopyReport),
			action("copy-embed", "Copy embed code", work.Sharing.CopyEmbed),
		),
		subheading("Walk someone through it"),
		row(
			c.button("share-add-step", "Add a step at the playhead", work.Lesson.AddStep),
			c.button("share-present", "Present", work.Lesson.StartPresenting),
		),
		subheading("Download"),
		row(
			action("save", "Save .motion", work.Sharing.DownloadText),
			action("export-svg", "SVG", work.Sharing.ExportSVG),
			action("export-json", "JSON Lines", work.Sharing.ExportJSON),
			action("export-csv", "CSV", work.Sharing.ExportCSV),
			action("export-animation", "Animated SVG", work.Sharing.ExportAnimation),
		),
		mutedParagraph("The animation shows "+m.AnimatedPart+". In, Out and the speed are above the timeline."),
		labelled("Share base: the public copy that links point to",
			c.committedField("share-base", m.TypedBase, work.Sharing.SetBase, attribute("placeholder", m.Base),
				invalidIf("share-base", m.BaseFault)),
		),
		shownIf(m.BaseFault != "", faultLine("share-base", "No link can be made: "+m.BaseFault+".")),
		shownIf(m.BaseFault == "" && m.BaseIsLocal, mutedParagraph(localAdvice)),
	)
}
