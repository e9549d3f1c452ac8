package library

import "testing"

func FuzzBackup(f *testing.F) {
	f.Add(`{"motionlab_runs":1,"count":1}` + "\n" + `{"id":"a","changed":5,"text":"1 end\n"}`)
	f.Add(`{"motionlab_runs":1,"count":3} {"text":`)
	f.Fuzz(func(t *testing.T, file string) {
		runs, err := parseBackup(file)
		if err != nil && runs != nil {
			t.Errorf("%d runs came with the error %v", len(runs), err)
		}
		for _, run := range runs {
			if again, ok := decode(run.ID, encode(run)); !ok || again.content() != run.content() {
				t.Errorf("storage would turn %q into %q", run.content(), again.content())
			}
		}
	})
}
