package run

import (
	"fmt"
	"io"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/analysis/search"
	"github.com/acmotion/motionlab/internal/format/animation"
	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
)

// Shrink cuts a run down to what still shows a fault.
func Shrink(request task.Shrink, onProgress progress.Func) (shrunk task.Shrunk, err error) {
	onProgress = withinLimits(onProgress)
	switch {
	case request.Failure != nil:
		shrunk.Scenario, err = search.ShrinkFailure(request.Scenario, *request.Failure, onProgress)
	case request.Difference != nil:
		d := request.Difference
		kept := &compare.Difference{Tick: d.Tick, Field: d.Field, Quirks: d.Quirks, Rank: d.Rank}
		shrunk.Scenario, err = search.ShrinkDifference(request.Scenario, *request.Against, kept, onProgress)
	default:
		return shrinkFirstFault(request, onProgress)
	}
	return shrunk, err
}

func shrinkFirstFault(request task.Shrink, onProgress progress.Func) (task.Shrunk, error) {
	fault, err := search.FirstFault(request.Scenario, request.Against, onProgress)
	if err != nil {
		return task.Shrunk{}, err
	}
	shrunk := task.Shrunk{Kept: describeFault(fault)}
	shrunk.KeptJSON, err = asJSON(struct {
		Difference *compare.Difference `json:"difference,omitempty"`
		Failure    *scenario.Result    `json:"failure,omitempty"`
	}{fault.Difference, fault.Failure})
	if err != nil {
		return task.Shrunk{}, err
	}
	shrunk.Scenario, err = fault.Shrink(request.Scenario, onProgress)
	return shrunk, err
}

func describeFault(fault search.Fault) string {
	if fault.Failure != nil {
		return fmt.Sprintf("the failure at %s: %s", report.Moment(fault.Failure.Tick), report.Result(*fault.Failure))
	}
	d := fault.Difference
	return fmt.Sprintf("the difference at %s, in %s; cause: %s", report.Moment(d.Tick), d.Name(), report.Cause(d))
}

// Explore searches random input, and calls onFinding for each kind of divergence.
func Explore(request task.Explore, onFinding func(task.Finding), onProgress progress.Func) (task.Explored, error) {
	unseen, err := search.Explore(request, onFinding, withinLimits(onProgress))
	return task.Explored{Unseen: unseen}, err
}

// Export writes a run to out.
func Export(request task.Export, out io.Writer, onProgress progress.Func) error {
	onProgress = withinLimits(onProgress)
	switch {
	case request.Format == task.Animation:
		return exportAnimation(request, out, onProgress)
	case request.Format == task.CSV:
		return export.CSV(out, request.Scenario, onProgress)
	case request.InMemory:
		return export.JSONLines(out, request.Scenario, export.MaxInMemory, onProgress)
	default:
		return export.JSONLines(out, request.Scenario, export.MaxInFile, onProgress)
	}
}

func exportAnimation(request task.Export, out io.Writer, onProgress progress.Func) error {
	a := animation.Animation{Run: request.Scenario, Ghost: request.Ghost, From: request.From, To: request.To, Speed: request.Speed}
	if err := a.Check(); err != nil {
		return err
	}
	svg, err := a.SVG(onProgress)
	if err != nil {
		return err
	}
	_, err = out.Write(svg)
	return err
}
