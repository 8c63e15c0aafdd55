package doc

import (
	"slices"
	"sync"
)

const (
	maxCacheBytes   = 192 << 20
	maxCacheEntries = 256
)

// A Cache keeps what was decoded most recently. The zero value is ready, and safe for concurrent use.
type Cache struct {
	mu      sync.Mutex
	entries []cacheEntry // oldest first
	bytes   int
}

// Sized is a value that knows about how much memory it holds.
type Sized interface{ Bytes() int }

type cacheEntry struct {
	key   string
	value Sized
}

// Cached returns the value under key, and makes it first if it is not there.
// The newest value stays whatever its size, since it is the one in view.
func Cached[V Sized](c *Cache, key string, produce func() (V, error)) (V, error) {
	if value, ok := c.get(key).(V); ok {
		return value, nil
	}
	value, err := produce()
	if err == nil {
		c.put(key, value)
	}
	return value, err
}

func (c *Cache) get(key string) Sized {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.entries, func(e cacheEntry) bool { return e.key == key })
	if i < 0 {
		return nil
	}
	entry := c.entries[i]
	c.entries = append(slices.Delete(c.entries, i, i+1), entry)
	return entry.value
}

func (c *Cache) put(key string, value Sized) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = append(c.entries, cacheEntry{key, value})
	c.bytes = c.bytes + value.Bytes()
	// Two stay: a decoded image, and the picture that was just made from it.
	for len(c.entries) > 2 && (c.bytes > maxCacheBytes || len(c.entries) > maxCacheEntries) {
		c.bytes -= c.entries[0].value.Bytes()
		c.entries = slices.Delete(c.entries, 0, 1)
	}
}
