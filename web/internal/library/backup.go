package library

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A backup is all the runs in one file of JSON Lines: a heading, and then a line for each run. docs/storage.md has the format.
const backupFormat = 1

type backupHeading struct {
	Format int `json:"motionlab_runs"`
	Count  int `json:"count"` // so that a file that was cut short is noticed
}

type backupRun struct {
	ID ID `json:"id"`
	header
	Text string `json:"text"`
}

// Backup writes every run, including those that storage has refused.
func (l *Library) Backup() []byte {
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)

	// Plain data always encodes.
	list := l.List()
	_ = encoder.Encode(backupHeading{Format: backupFormat, Count: len(list)})
	for _, summary := range list {
		run, _ := l.Peek(summary.ID)
		_ = encoder.Encode(backupRun{ID: run.ID, header: headerOf(run), Text: run.Text})
	}
	return file.Bytes()
}

// AddBackup adds the runs of a backup that are not here yet, and replaces none. After an error nothing has been added.
func (l *Library) AddBackup(file string) (added, present int, err error) {
	runs, err := parseBackup(file)
	if err != nil {
		return 0, 0, err
	}
	before := l.all()
	isPresent := map[content]bool{}
	for _, run := range before {
		isPresent[run.content()] = true
	}

	taken := map[ID]bool{}
	for _, run := range runs {
		if isPresent[run.content()] {
			present++
			continue
		}
		// Keeping a free id lets the tab's history find the run again.
		if _, exists := before[run.ID]; exists || taken[run.ID] {
			run.ID = ""
		}
		taken[l.put(run)] = true
		added++
	}
	return added, present, nil
}

func parseBackup(file string) ([]Run, error) {
	decoder := json.NewDecoder(strings.NewReader(file))
	var heading backupHeading
	if decoder.Decode(&heading) != nil || heading.Format == 0 {
		return nil, errors.New("this file of saved runs has a damaged first line")
	}
	if heading.Format > backupFormat {
		return nil, errors.New("these runs were saved by a later version of motionlab")
	}

	var runs []Run
	for decoder.More() {
		var saved backupRun
		if decoder.Decode(&saved) != nil || saved.Text == "" {
			return nil, fmt.Errorf("run %d of the %d in this file is damaged or cut short", len(runs)+1, heading.Count)
		}
		runs = append(runs, saved.run(saved.ID, saved.Text))
	}
	if len(runs) < heading.Count {
		return nil, fmt.Errorf("this file is cut short: it has %d of its %d runs", len(runs), heading.Count)
	}
	return runs, nil
}
