package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Number reads a finite decimal, with a point or a comma.
func Number(word string) (float64, error) {
	x, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	fitsFloat32 := math.Abs(x) <= math.MaxFloat32  // false for NaN too
	isDecimal := !strings.ContainsAny(word, "xX_") // ParseFloat also takes Go's 0x1p4
	if err != nil || !fitsFloat32 || !isDecimal {
		return 0, fmt.Errorf("%s is not a finite number", Quote(word))
	}
	return x + 0, nil // adding 0 turns -0 into 0
}

// Count is Number for a quantity that is usually whole, where "1,000" could be one or a thousand.
func Count(word string) (float64, error) {
	separator := strings.IndexAny(word, ",.")
	if separator > 0 && len(word[separator+1:]) == 3 && word[0] != '0' {
		return 0, fmt.Errorf("%s is ambiguous; write it without a separator", Quote(word))
	}
	return Number(word)
}

// Decimal writes a number in as few digits as read back to the same float32, with no exponent.
func Decimal(x float32) string {
	return strconv.FormatFloat(float64(x), 'f', -1, 32)
}

// Bool reads the usual lower-case words for yes and no.
func Bool(word string) (on, known bool) {
	switch word {
	case "true", "on", "yes", "1":
		return true, true
	case "false", "off", "no", "0":
		return false, true
	}
	return false, false
}
