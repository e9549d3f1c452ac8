package gamefile

import (
	"fmt"
)

const (
	animationHeadSize = 16
	frameSize         = 28 // a vector and a quaternion
	hasRootFrames     = 1  // in an animation's flags
)

// maxRootFrames is for all the animations of a table together. A real one has a few hundred frames at most.
const maxRootFrames = 200_000

// animation is as much of one as moves the body. The poses that follow in its record only draw it.
type animation struct {
	frames int
	root   []rootFrame // one for each frame, or nil
}

// rootFrame is the step that the body takes when a frame is applied.
type rootFrame struct {
	move       vector
	w, x, y, z float32 // its rotation
}

// readAnimations reads the start of each animation. The result lacks those that the file lacks.
func readAnimations(b *blocks, ids []uint32) (map[uint32]*animation, error) {
	dir := newDirectory(b)
	animations := map[uint32]*animation{}
	rootFramesLeft := maxRootFrames
	for i, id := range ids {
		b.done, b.total = i, len(ids)
		rec, found, err := dir.find(id)
		if err != nil {
			return nil, err
		}
		if !found {
			continue
		}
		a, err := readAnimation(b, rec, rootFramesLeft)
		if err != nil {
			return nil, err
		}
		animations[id] = a
		rootFramesLeft -= len(a.root)
	}
	return animations, nil
}

func readAnimation(b *blocks, rec record, rootFramesLeft int) (*animation, error) {
	c, err := b.open("animation", rec)
	if err != nil {
		return nil, err
	}
	head, err := c.read(animationHeadSize)
	if err != nil {
		return nil, err
	}
	d := &decoder{data: head}
	d.id(rec.id)
	hasRoot := d.uint32()&hasRootFrames != 0
	parts := int64(d.uint32())
	frames := int64(d.uint32())
	if d.fault != "" {
		return nil, c.damaged(d.fault)
	}

	leastPerFrame := parts*frameSize + 4 // a pose, with an empty list of hooks
	if hasRoot {
		leastPerFrame += frameSize
	}
	switch {
	case frames == 0:
		return nil, c.damaged("has no frames")
	case frames > (c.size-animationHeadSize)/leastPerFrame:
		return nil, c.damaged(fmt.Sprintf("is too small for its %d frames of %d parts", frames, parts))
	case !hasRoot:
		return &animation{frames: int(frames)}, nil
	case frames > int64(rootFramesLeft):
		return nil, c.damaged(fmt.Sprintf("takes its table past the limit of %d frames", maxRootFrames))
	}

	root, err := readRootFrames(c, int(frames))
	if err != nil {
		return nil, err
	}
	return &animation{frames: len(root), root: root}, nil
}

func readRootFrames(c *content, count int) ([]rootFrame, error) {
	data, err := c.read(count * frameSize)
	if err != nil {
		return nil, err
	}
	d := &decoder{data: data}
	root := make([]rootFrame, count)
	for i := range root {
		root[i] = rootFrame{move: d.vector(), w: d.float(), x: d.float(), y: d.float(), z: d.float()}
	}
	if d.fault != "" {
		return nil, c.damaged(d.fault)
	}
	return root, nil
}
