package scenario

import "strings"

// lessonSign starts a line of a lesson. To a release that has no lessons in its scenarios, that is a comment.
const lessonSign = "#:"

// LessonLine returns what a line of text adds to [Scenario.Lesson]. For most lines that is "".
func LessonLine(line string) string { return lessonLine(line, nil) }

func lessonLine(line string, pace *pacer) string {
	indent := pace.lengthBefore(line, startsWord)
	says, isLesson := strings.CutPrefix(line[indent:], lessonSign)
	if !isLesson {
		return ""
	}
	return oneLine(says, pace)
}

func (s *Scenario) writeLesson(out *strings.Builder, pace *pacer) {
	for line := range strings.Lines(s.Lesson) {
		pace.spend(workPerLine + len(line))
		if says := oneLine(line, pace); says != "" {
			out.WriteString(lessonSign + " " + says + "\n")
		}
	}
}
