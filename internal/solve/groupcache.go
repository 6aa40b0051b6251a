package solve

import (
	"encoding/binary"

	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/swar"
)

const (
	cacheBits   = 15
	goldenRatio = 0x9e3779b97f4a7c15
)

// groupCache saves most look-ups in the map of groups, each of which would take
// half as long as reading the row. Where two keys collide, the map decides.
type groupCache struct {
	entries [1 << cacheBits]cacheEntry
	inUse   []*cacheEntry
}

type cacheEntry struct {
	digest uint64
	group  *Group
}

func (c *groupCache) entry(digest uint64) *cacheEntry {
	return &c.entries[digest*goldenRatio>>(64-cacheBits)]
}

// get returns nil for a key that is not cached.
func (c *groupCache) get(key []byte) *Group {
	if cached := c.entry(digestOf(key)); cached.group != nil && cached.group.key == string(key) {
		return cached.group
	}
	return nil
}

func (c *groupCache) put(key []byte, group *Group) {
	digest := digestOf(key)
	cached := c.entry(digest)
	if cached.group == nil {
		c.inUse = append(c.inUse, cached)
	}
	*cached = cacheEntry{digest, group}
}

func (c *groupCache) clear() {
	for _, cached := range c.inUse {
		*cached = cacheEntry{}
	}
	c.inUse = c.inUse[:0]
}

// findAll is get for as long as the keys are cached, and returns how many were. A short key needs no comparing.
func (c *groupCache) findAll(keys []rows.Value, found []*Group) int {
	found = found[:len(keys)]
	for i := range keys {
		key := keys[i].Text
		if keys[i].Kind != rows.Text || len(key) == 0 {
			return i
		}
		var digest uint64
		if len(key) < swar.Size {
			digest = shortDigest(key)
		} else {
			digest = longDigest(key)
		}
		cached := c.entry(digest)
		if cached.digest != digest || len(key) >= swar.Size && cached.group.key != string(key) {
			return i
		}
		found[i] = cached.group
	}
	return len(keys)
}

func digestOf(key []byte) uint64 {
	if len(key) == 0 {
		return 0
	} else if len(key) < swar.Size {
		return shortDigest(key)
	}
	return longDigest(key)
}

// shortDigest holds all of a key of one to seven bytes, under its length.
func shortDigest(key []byte) uint64 {
	size := uint(len(key))
	if size < 4 {
		return uint64(size)<<56 | uint64(key[0])<<16 | uint64(key[size/2])<<8 | uint64(key[size-1])
	}
	return uint64(size)<<56 | uint64(binary.LittleEndian.Uint32(key[size-4:]))<<(8*(size-4)&63) | uint64(binary.LittleEndian.Uint32(key))
}

// longDigest is never that of a short key.
func longDigest(key []byte) uint64 {
	last := swar.Load(key, len(key)-swar.Size)
	return 1<<63 | (swar.Load(key, 0)*goldenRatio>>32 ^ last ^ last>>32)
}
