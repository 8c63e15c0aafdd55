package sweep

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcploupe/app"
	"mcploupe/persist/baseline"
	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// A catalogue is the listed entries that a sweep covers, as a baseline has them: with no secrets in their
// keys and definitions.
type catalogue struct {
	keys        map[baseline.Key]baseline.Key // by the key as it is listed
	definitions map[baseline.Key]jsondoc.Value
}

func newCatalogue(entries []*app.Entry, secrets *secret.Set) catalogue {
	c := catalogue{map[baseline.Key]baseline.Key{}, map[baseline.Key]jsondoc.Value{}}
	alike := map[baseline.Key]int{}
	for _, entry := range entries {
		listed := baseline.Key{Subject: entry.Kind.String(), ID: entry.ID}
		key, isRepeat := c.keys[listed]
		if !isRepeat {
			key = maskedKey(listed, secrets)
			alike[key]++
			if alike[key] > 1 { // they differ only in a secret, so their order tells them apart
				key.ID = fmt.Sprintf("%s (%d)", key.ID, alike[key])
			}
		}
		c.keys[listed], c.definitions[key] = key, definitionOf(entry, secrets)
	}
	return c
}

func maskedKey(key baseline.Key, secrets *secret.Set) baseline.Key {
	if key.Subject == app.Resource.String() || key.Subject == app.Template.String() {
		key.ID = secrets.ForNames().Text(key.ID)
	}
	return key
}

// definitionOf leaves out what changes along with the content.
func definitionOf(entry *app.Entry, secrets *secret.Set) jsondoc.Value {
	definition := entry.MaskedDefinition(secrets)
	if entry.Kind != app.Resource {
		return definition
	}
	annotations := definition.Get("annotations").Without("lastModified")
	definition = definition.Without("size", "annotations")
	if annotations.IsFilled() {
		return definition.With("annotations", annotations)
	}
	return definition
}

// keyOf returns an item's key in a baseline.
func (c catalogue) keyOf(item *Item) baseline.Key { return cmp.Or(c.keys[item.key()], item.key()) }

// rekeyed returns a baseline's entries under the keys that they would get now. When it was saved, other
// secrets may have been known, so it may have a mask where the catalogue has none, or the other way round.
func (c catalogue) rekeyed(old map[baseline.Key]baseline.Entry, secrets *secret.Set) map[baseline.Key]baseline.Entry {
	entries := maps.Clone(old)
	var unmatched []baseline.Key
	for key := range c.definitions {
		if _, isThere := old[key]; !isThere {
			unmatched = append(unmatched, key)
		}
	}
	slices.SortFunc(unmatched, compareKeys)
	for _, key := range slices.SortedFunc(maps.Keys(old), compareKeys) {
		if c.definitions[key].Exists() {
			continue
		}
		masked := maskedKey(key, secrets)
		if !strings.Contains(masked.ID, secret.Mask) {
			continue
		}
		at := slices.IndexFunc(unmatched, func(now baseline.Key) bool {
			return now.Subject == key.Subject && secrets.Explains(masked.ID, now.ID)
		})
		if at >= 0 {
			entry := old[key]
			entry.Key = unmatched[at]
			delete(entries, key)
			entries[entry.Key], unmatched = entry, slices.Delete(unmatched, at, at+1)
		}
	}
	return entries
}

func compareKeys(a, b baseline.Key) int {
	return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.ID, b.ID))
}
