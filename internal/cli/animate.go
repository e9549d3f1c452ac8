package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/format/animation"
	"github.com/acmotion/motionlab/internal/format/animation/raster"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/task/run"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
)

// animateOptions are the flags of animate.
type animateOptions struct {
	from, to timeFlag
	speed    float64
}

func (t *tool) animate() *cobra.Command {
	c := &cobra.Command{
		Use:   "animate SCENARIO",
		Short: "Draw the stage, the keys and the queue as an animation that loops",
		Long: fmt.Sprintf("Draw the stage, the keys and the queue as an animated SVG that loops.\n"+
			"It shows at most %g s of the run.", task.MaxAnimationTicks.Seconds()),
		Example: "  motionlab animate bug.motion > bug.svg\n" +
			"  motionlab animate bug.motion --from 1 --to 2.5 --speed 0.25 --gif bug.gif",
	}
	var options animateOptions
	c.Flags().Var(&options.from, "from", "the start of the stretch to show (default: the run's)")
	c.Flags().Var(&options.to, "to", "its end (default: the run's)")
	c.Flags().Float64Var(&options.speed, "speed", 1,
		fmt.Sprintf("how fast it plays, from %v to %v; 0.25 is slow motion", animation.MinSpeed, animation.MaxSpeed))
	gifFile := &outputFile{replacesStdout: true}
	c.Flags().Var(gifFile, "gif", "write a GIF into this file instead, for a viewer that does not animate SVG")

	return t.withScenario(c, func(s scenario.Opened) error {
		a, err := options.animationOf(s.Scenario)
		if err != nil {
			return err
		}
		onProgress, done := t.watch(c.Context(), "drawing")
		defer done()

		if gifFile.path != "" {
			return writeGIF(gifFile, a, onProgress)
		}
		request := task.Export{Format: task.Animation, Scenario: a.Run, Ghost: a.Ghost, From: a.From, To: a.To, Speed: a.Speed}
		return run.Export(request, t.out, onProgress)
	})
}

func writeGIF(file *outputFile, a animation.Animation, onProgress progress.Func) error {
	gif, err := raster.GIF(a, onProgress)
	if err != nil {
		return err
	}
	return file.save(gif)
}

// animationOf applies the flags to a scenario, and checks the result.
func (o animateOptions) animationOf(s *scenario.Scenario) (animation.Animation, error) {
	last := s.LastTick()
	a := animation.Animation{Run: s, From: o.from.or(0), To: o.to.or(last), Speed: o.speed}
	if s.Compare != nil {
		a.Ghost = &scenario.Scenario{Script: s.Script}
		a.Ghost.Rules = *s.Compare
	}

	switch {
	case a.From > last:
		return a, fmt.Errorf("--from is past the end of the run, which is %s", report.Moment(last))
	case a.To > last:
		return a, fmt.Errorf("--to is past the end of the run, which is %s", report.Moment(last))
	case a.From > a.To:
		return a, errors.New("--from must not be after --to")
	}
	err := a.Check()
	if errors.Is(err, task.ErrLongAnimation) {
		return a, fmt.Errorf("%w; choose a stretch with --from SECONDS and --to SECONDS", err)
	}
	return a, err
}
