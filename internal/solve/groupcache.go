package solve

import (
	"encoding/binary"

	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/swar"
)

const (
	cacheBits   = 12
	goldenRatio = 0x9e3779b97f4a7c15
)

// groupCache saves most look-ups in the map of groups, each of which would take
// half as long as reading the row. Where two keys collide, the map decides.
type groupCache [1 << cacheBits]cacheEntry

type cacheEntry struct {
	digest uint64
	group  *Group
}

func (c *groupCache) entry(digest uint64) *cacheEntry { return &c[digest*goldenRatio>>(64-cacheBits)] }

// findShort finds groups for as long as their keys are short and cached, and returns how many.
func (c *groupCache) findShort(keys []rows.Value, found []*Group) int {
	found = found[:len(keys)]
	for i := range keys {
		key := keys[i].Text
		if keys[i].Kind != rows.Text || len(key) == 0 || len(key) >= swar.Size {
			return i
		}
		digest := shortDigest(key)
		cached := c.entry(digest)
		if cached.digest != digest {
			return i
		}
		found[i] = cached.group
	}
	return len(keys)
}

// shortDigest holds all of a key of one to seven bytes, under its length.
func shortDigest(key []byte) uint64 {
	size := uint(len(key))
	if size < 4 {
		return uint64(size)<<56 | uint64(key[0])<<16 | uint64(key[size/2])<<8 | uint64(key[size-1])
	}
	return uint64(size)<<56 | uint64(binary.LittleEndian.Uint32(key[size-4:]))<<(8*(size-4)&63) | uint64(binary.LittleEndian.Uint32(key))
}

// digestOf never gives another key the digest of a short one.
func digestOf(key []byte) uint64 {
	const isLong = 1 << 63
	if len(key) == 0 {
		return isLong
	} else if len(key) < swar.Size {
		return shortDigest(key)
	}
	last := swar.Load(key, len(key)-swar.Size)
	return isLong | (swar.Load(key, 0)*goldenRatio>>32 ^ last ^ last>>32)
}
