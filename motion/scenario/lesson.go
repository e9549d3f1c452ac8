package scenario

import "strings"

// lessonSign starts a line of a lesson. To a release that has no lessons in its scenarios, that is a comment.
const lessonSign = "#:"

// LessonLine returns what a line of text adds to [Scenario.Lesson]. For most lines that is "".
func LessonLine(line string) string {
	says, isLesson := strings.CutPrefix(strings.TrimLeftFunc(line, isGap), lessonSign)
	if !isLesson {
		return ""
	}
	return oneLine(says)
}

func (s *Scenario) writeLesson(out *strings.Builder) {
	for line := range strings.Lines(s.Lesson) {
		if says := oneLine(line); says != "" {
			out.WriteString(lessonSign + " " + says + "\n")
		}
	}
}
