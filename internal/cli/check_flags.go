package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
)

// checkFlags are the flags of check, as they were given.
type checkFlags struct {
	scenario  string
	fields    []string
	renames   []string
	timeUnit  string
	angleUnit string
	tolerance task.Tolerance
	capture   *importOptions
}

func addCheckFlags(c *cobra.Command) *checkFlags {
	f := &checkFlags{tolerance: task.DefaultTolerance(), capture: addCaptureFlags(c)}
	flags := c.Flags()
	flags.StringVar(&f.scenario, "scenario", "", "the input that the client was given, if the trace does not show it")
	flags.StringSliceVar(&f.fields, "fields", nil, "compare only these fields, and what lies under them")
	flags.StringSliceVar(&f.renames, "map", nil, "give a key of the trace one of our names, or none to leave it out: `THEIRS=OURS`")
	flags.StringVar(&f.timeUnit, "time-unit", "", "what the trace's times count: s, ms, us, ns, 100ns or tick")
	flags.StringVar(&f.angleUnit, "angle-unit", "", "what its headings count: deg or rad, clockwise; or deg-ccw or rad-ccw")

	within := &f.tolerance
	flags.IntVar((*int)(&within.Ticks), "tick-tolerance", int(within.Ticks), "ticks by which a value may be early or late")
	flags.Float64Var(&within.Position, "position-tolerance", within.Position, "metres, over a leg of about a second")
	flags.Float64Var(&within.Heading, "heading-tolerance", within.Heading, "degrees, over a leg")
	flags.Float64Var(&within.Drift, "drift-tolerance", within.Drift,
		"share of a leg's way or turn that is added to those two; also how far a pace or a jump's height may be off")
	flags.Float64Var(&within.Speed, "speed-tolerance", within.Speed, "for speeds, rates and the other numbers")
	flags.Float64Var(&within.Physics, "physics-tolerance", within.Physics, "m/s, for physics_velocity")
	flags.BoolVar(&within.StrictQueue, "strict-queue", false, "count queue timing as a difference")
	return f
}

// validate refuses a bad flag, and returns those that say how to read the log.
func (f *checkFlags) validate() (task.LogOptions, error) {
	var options task.LogOptions
	err := f.tolerance.Validate()
	if err != nil {
		return options, fmt.Errorf("--%w", err)
	}
	_, err = check.FieldPaths(f.fields)
	if err != nil {
		return options, fmt.Errorf("--fields: %w", err)
	}

	for _, source := range f.renames {
		rename, err := clientlog.ParseRename(source)
		if err != nil {
			return options, fmt.Errorf("--map: %w", err)
		}
		options.Renames = append(options.Renames, rename)
	}
	if f.timeUnit != "" {
		options.TimeUnit, err = task.ParseTimeUnit(f.timeUnit)
		if err != nil {
			return options, fmt.Errorf("--time-unit: %w", err)
		}
	}
	if f.angleUnit != "" {
		options.AngleUnit, err = task.ParseAngleUnit(f.angleUnit)
		if err != nil {
			return options, fmt.Errorf("--angle-unit: %w", err)
		}
	}
	return options, nil
}

// flagsFor spells options as the flags that give them.
func flagsFor(options task.LogOptions) string {
	var renames, flags []string
	for _, rename := range options.Renames {
		renames = append(renames, rename.String())
	}
	if len(renames) > 0 {
		flags = append(flags, "--map "+strings.Join(renames, ","))
	}
	if options.TimeUnit != "" {
		flags = append(flags, "--time-unit "+string(options.TimeUnit))
	}
	if options.AngleUnit != "" {
		flags = append(flags, "--angle-unit "+string(options.AngleUnit))
	}
	return strings.Join(flags, " ")
}

// withFlags adds to an error or a warning the flags for any advice in it.
func withFlags(err error) error {
	advice, _ := errors.AsType[task.Advice](err)
	flags := flagsFor(advice.Try)
	if flags == "" {
		return err
	}
	return fmt.Errorf("%w (as in %s)", err, flags)
}
