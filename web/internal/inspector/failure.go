package inspector

import (
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/jobs"
)

// Reset is called when another run is opened. It reads the failure at the playhead, or else the first, and turns to its actor.
func (i *Inspector) Reset() {
	i.result = scenario.Expect{}
	i.trials = nil
	results := i.deck.Tape().Results
	failsHere := func(r scenario.Result) bool { return !r.Passed && r.Tick == i.deck.Tick() }
	if index := slices.IndexFunc(results, failsHere); index >= 0 {
		i.result = results[index].Expect
	}
	if failure, found := i.Failure(); found {
		i.turnTo(failure.Field)
	}
}

// ChooseResult goes to an expectation's tick and its actor, and makes it the one that is being read.
func (i *Inspector) ChooseResult(expect scenario.Expect) {
	i.result = expect
	i.deck.Seek(expect.Tick)
	i.turnTo(expect.Field)
}

// turnTo has the panels show the actor that a path is about, if the run has it.
func (i *Inspector) turnTo(path string) {
	role, _ := SplitPath(path)
	i.layout.ShowRole(role)
	i.Sync()
}

// SplitPath undoes ActorField.
func SplitPath(path string) (role sim.Role, rest string) {
	if rest, found := strings.CutPrefix(path, "observer."); found {
		return sim.Remote, rest
	}
	if rest, found := strings.CutPrefix(path, "server_copy."); found {
		return sim.ServerCopy, rest
	}
	return sim.Mover, path
}

// Failure is the failing expectation that is being read: the one that was chosen, or else the first.
func (i *Inspector) Failure() (failure scenario.Expect, found bool) {
	result, _, count := i.FailureAmongAll()
	return result.Expect, count > 0
}

// FailureAmongAll is Failure with its result, its index among the failures, and their number.
func (i *Inspector) FailureAmongAll() (failure scenario.Result, index, count int) {
	for _, result := range i.deck.Tape().Results {
		if result.Passed {
			continue
		}
		isChosen := result.Expect == i.result && (failure.Expect != i.result || count == i.resultIndex)
		if count == 0 || isChosen {
			failure = result
			index = count
		}
		count++
	}
	return failure, index, count
}

// ChooseFailure is ChooseResult by an index among the failures.
func (i *Inspector) ChooseFailure(index int) {
	count := 0
	for _, result := range i.deck.Tape().Results {
		if result.Passed {
			continue
		}
		if count == index {
			i.resultIndex = index
			i.ChooseResult(result.Expect)
			i.Clear()
			return
		}
		count++
	}
}

// AskWhy goes to a tick, and shows the calls that gave a field its value there.
func (i *Inspector) AskWhy(path string, tick sim.Tick) {
	i.deck.Seek(tick)
	i.turnTo(path)
	i.pick(field.Must(path))
}

// Trial is how a failing expectation fares under other rules.
type Trial struct {
	Rules      motion.Rules
	OtherRelay bool // the rules are the run's own, and the server passes messages on in the other way
	Result     scenario.Result
	HasGap     bool // it met a motion that is not modelled
}

// trials is what trying one failure has found so far.
type trials struct {
	run     *tape.Tape
	failure scenario.Expect
	done    []Trial
	isBusy  bool
}

// Trials lists what TryOtherRules has found about the failure that is being read.
func (i *Inspector) Trials() (done []Trial, isBusy bool) {
	t := i.trials
	if t == nil {
		return nil, false
	}
	if failure, _ := i.Failure(); t.run != i.deck.Tape() || t.failure != failure {
		i.trials = nil
		return nil, false
	}
	return t.done, t.isBusy
}

// TryOtherRules checks the failure that is being read under each other dialect. The open run is not changed.
func (i *Inspector) TryOtherRules() {
	failure, found := i.Failure()
	if !found {
		return
	}
	t := &trials{run: i.deck.Tape(), failure: failure, isBusy: true}
	i.trials = t
	ours := t.run.Scenario().Clone()
	onProgress := jobs.BackgroundProgress(i.scheduler, func() bool { return i.trials == t })
	i.scheduler.Start(func() {
		defer func() { t.isBusy = false }()
		for _, trial := range trialsFor(ours, failure) {
			played, err := tape.Play(trial.scenarioOf(ours, failure), onProgress)
			if err != nil {
				trial.Result.Actual = err.Error()
			} else {
				trial.Result = failure.Check(played.At(failure.Tick).Frame())
				trial.HasGap = slices.ContainsFunc(played.Refusals, func(r tape.Refusal) bool { return r.NotModelled })
			}
			t.done = append(t.done, trial)
		}
	})
}

// trialsFor lists what is worth trying. What a watcher sees depends on the relay too.
func trialsFor(ours *scenario.Scenario, failure scenario.Expect) []Trial {
	var list []Trial
	for _, rules := range []motion.Rules{motion.Retail, motion.ACE, motion.Acdream} {
		if rules != ours.Rules {
			list = append(list, Trial{Rules: rules})
		}
	}
	if role, _ := SplitPath(failure.Field); role == sim.Remote && ours.Settings.HasObserver() {
		list = append(list, Trial{Rules: ours.Rules, OtherRelay: true})
	}
	return list
}

// scenarioOf is a run's input as far as a failure, under the trial's rules.
func (t Trial) scenarioOf(ours *scenario.Scenario, failure scenario.Expect) *scenario.Scenario {
	s := &scenario.Scenario{Script: ours.Script, End: failure.Tick, HasEnd: true}
	s.Events = tape.UpTo(s.Events, failure.Tick, func(e *sim.Event) sim.Tick { return e.Tick })
	s.Rules = t.Rules
	if t.OtherRelay {
		change, _ := scenario.ParseChange("relay " + RelayName(!ours.Settings.RelaysAsACE())) // both names are valid
		s.Settings = s.Settings.With(change)
	}
	return s.Clone()
}

// RelayName is a value of the relay setting.
func RelayName(asACE bool) string {
	if asACE {
		return "ace"
	}
	return "retail"
}
