package motionlab

import _ "embed" // for the directive below

// RetailVectors is the file that "motionlab conform" runs when it is given none.
//
//go:embed testdata/conformance/retail.jsonl
var RetailVectors string
