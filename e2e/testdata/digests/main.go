// Command digests prints one hash of the JSON frames of 300 random scenarios.
package main

import (
	"fmt"
	"hash/fnv"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/motion"
)

func main() {
	sum := fnv.New64a()
	for seed := range uint64(300) {
		s := randomplay.Everything(seed, 40)
		if seed%4 == 0 {
			s = randomplay.OnSlopes(seed, 40)
		}
		s.Rules = []motion.Rules{motion.Retail, motion.ACE, motion.Acdream}[seed%3]
		if err := export.JSONLines(sum, s, export.MaxInFile, nil); err != nil {
			panic(err)
		}
	}
	fmt.Printf("frames %x\n", sum.Sum64())
}
