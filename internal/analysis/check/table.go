package check

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
)

// row puts a difference into words.
func (r *Report) row(d *Difference) task.Row {
	row := task.Row{What: capitalized(d.what()), Cause: r.cause(d), First: d.Tick}
	row.Theirs, row.Ours = field.Contrast(d.Theirs, d.Ours)
	if d.Unit != "" {
		row.Theirs = fmt.Sprintf("%.2f %s", d.Theirs.Number, d.Unit)
		row.Ours = fmt.Sprintf("%.2f %s", d.Ours.Number, d.Unit)
	}
	switch d.Kind {
	case InValue, NotANumber, InQueue:
		row.Often = report.Count(d.Count, "sample")
	case InPace:
		row.Often = report.Count(d.Count, "stint")
	case InStart:
		row.Often = report.Count(d.Count, "start")
	default:
		row.Often = report.Count(d.Count, "leg")
	}
	if d.Gait == jumping {
		row.Often = report.Count(d.Count, "jump")
	}
	return row
}

// what names the thing that differs.
func (d *Difference) what() string {
	channel, isSpeed := strings.CutSuffix(strings.TrimPrefix(d.Field, "interp."), "_speed")
	switch {
	case d.Kind == InPace:
		return "pace when " + d.Gait
	case d.Kind == InStart:
		return "distance at the start of a run"
	case d.Kind == InFlight:
		return "time in the air"
	case d.Kind == InHeight && d.Gait == jumping:
		return "jump height"
	case d.Kind == InMovement, d.Kind == InTurn, d.Kind == InHeight:
		return fmt.Sprintf("%s (%s)", d.Kind, d.Field)
	case d.Gait != "":
		return fmt.Sprintf("%s speed (%s)", d.Gait, d.Field)
	case isSpeed && strings.HasPrefix(d.Field, "interp."):
		return fmt.Sprintf("%s speed (%s)", channel, d.Field)
	default:
		return d.Field
	}
}

// capitalized leaves a field's path as it is spelled.
func capitalized(words string) string {
	if !strings.Contains(words, " ") {
		return words
	}
	return strings.ToUpper(words[:1]) + words[1:]
}

// cause names the quirks that remove a difference.
func (r *Report) cause(d *Difference) string {
	var causes []string
	for _, quirk := range d.Quirks {
		if r.Rules.Has(quirk) {
			causes = append(causes, fmt.Sprintf("it lacks %v: %s", quirk, quirk.Info().Explanation))
		} else {
			causes = append(causes, fmt.Sprintf("%v: %s", quirk, quirk.Info().Explanation))
		}
	}
	switch {
	case len(causes) > 0:
		return strings.Join(causes, " ")
	case d.first.NotModelled:
		return motion.NotModelled
	case d.Kind == InQueue:
		return "no known cause, and no clip's length accounts for it"
	default:
		return "no known cause"
	}
}

// Lines lays a verdict out for a terminal.
func Lines(v *task.Verdict) []string {
	lines := []string{v.Sentence}
	for _, hint := range v.Hints { // a wrong unit or name makes all that follows misleading
		lines = append(lines, hint.Text)
	}
	if len(v.Rows) > 0 {
		lines = append(lines, "")
		lines = append(lines, tableLines(v)...)
	}
	if len(v.Rows) > 0 && v.Remark != "" {
		lines = append(lines, "")
	}
	if v.Remark != "" {
		lines = append(lines, v.Remark)
	}
	lines = appendSection(lines, "How it was read:", v.Reading)
	return appendSection(lines, "All figures:", v.Figures)
}

// tableLines has each cause under its row.
func tableLines(v *task.Verdict) []string {
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(columns, "What\tYours\t%s\tHow often\tFirst", v.Reference())
	for _, row := range v.Rows {
		_, _ = fmt.Fprintf(columns, "\n%s\t%s\t%s\t%s\t%.2f s", row.What, row.Theirs, row.Ours, row.Often, row.First.Seconds())
	}
	_ = columns.Flush() // a builder takes everything

	aligned := strings.Split(table.String(), "\n")
	lines := []string{aligned[0]}
	for i, row := range v.Rows {
		lines = append(lines, aligned[i+1], "  "+row.Cause)
	}
	return lines
}

func appendSection(lines []string, title string, items []string) []string {
	if len(items) > 0 {
		lines = append(lines, "", title)
	}
	for _, item := range items {
		lines = append(lines, "  "+item)
	}
	return lines
}
