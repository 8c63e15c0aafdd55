// Package browse has the sections that list what a server offers, and the finder over all of it.
package browse

import (
	"slices"

	"mcploupe/app"
	"mcploupe/app/workspace"
	"mcploupe/render"
	"mcploupe/ui/keys"
	"mcploupe/ui/pane"
	"mcploupe/ui/resultview"
	"mcploupe/ui/section"
)

// The sections.
var (
	Resources = listOf("Resources", app.Resource, app.Template)
	Tools     = listOf("Tools", app.Tool)
	Prompts   = listOf("Prompts", app.Prompt)
)

func listOf(name string, kinds ...app.Kind) section.Spec {
	return section.Spec{Name: name, Keys: finderKeys.Entries, New: func(context section.Context) section.Section {
		l := &list{List: section.List{Context: context}, name: name, kinds: kinds}
		context.Workspace.Subscribe(l.onEvent)
		return l
	}}
}

// A list is the entries of some kinds, one kind after the other.
type list struct {
	section.List
	name  string
	kinds []app.Kind
	// entries are those that the cursor is among. It takes them from the workspace when they change.
	entries   [app.KindCount][]*app.Entry
	hasLoaded [app.KindCount]bool
}

var _ interface {
	section.Catalogue
	section.Global
	section.Listener
	pane.Clicker
	pane.Scroller
} = (*list)(nil)

func (l *list) Title() string { return l.name }

// Count has templates apart from resources, as in 14+2.
func (l *list) Count() string {
	if !l.Workspace.Connection.HasConnected() {
		return ""
	}
	count := render.Comma(len(l.entries[l.kinds[0]]))
	for _, kind := range l.kinds[1:] {
		if more := len(l.entries[kind]); more > 0 {
			count += "+" + render.Comma(more)
		}
	}
	return count
}

func (l *list) Lists(kind app.Kind) bool { return slices.Contains(l.kinds, kind) }

func (l *list) HasEntries() bool { return l.rowCount() > 0 || l.isLoading() }

func (l *list) isLoading() bool {
	return slices.ContainsFunc(l.kinds, func(kind app.Kind) bool { return l.Workspace.Lists.Of(kind).IsLoading })
}

func (l *list) rowCount() (count int) {
	for _, entries := range l.entries {
		count += len(entries)
	}
	return count
}

// entryAt returns nil past the end.
func (l *list) entryAt(row int) *app.Entry {
	for _, entries := range l.entries {
		if row < len(entries) {
			return entries[row]
		}
		row -= len(entries)
	}
	return nil
}

// Select puts the cursor on an entry, if it is listed.
func (l *list) Select(key app.Key) {
	if entry := l.entryAt(l.Window.Cursor); entry != nil && entry.Key == key {
		return
	}
	row := slices.IndexFunc(l.entries[key.Kind], func(e *app.Entry) bool { return e.Key == key })
	if row < 0 {
		return
	}
	for _, earlier := range l.entries[:key.Kind] {
		row += len(earlier)
	}
	l.Window.Resize(l.rowCount(), l.Window.Height())
	l.Window.MoveTo(row)
}

// onEvent takes a changed list. Until the user has chosen, or the list has been whole, the cursor keeps its
// row and not its entry.
func (l *list) onEvent(event workspace.Event) {
	change, isAboutList := event.(workspace.ListChanged)
	if !isAboutList || !l.Lists(change.Kind) {
		return
	}
	selected := l.entryAt(l.Window.Cursor)
	l.entries[change.Kind] = l.Workspace.Lists.Of(change.Kind).Entries
	if selected != nil && (l.IsUsersChoice || l.hasLoaded[change.Kind]) {
		l.Select(selected.Key)
	}
	l.hasLoaded[change.Kind] = l.hasLoaded[change.Kind] || change.IsComplete
	refreshFinder(l.Host, change)
}

func (l *list) Show(size render.Size) {
	l.Size = size
	l.Window.Resize(l.rowCount(), size.Height-len(l.notices()))
	subject := resultview.Subject{Entry: l.entryAt(l.Window.Cursor), IsUsersChoice: l.IsUsersChoice}
	if subject.Entry != nil {
		subject.Run = l.Workspace.Runs.Latest(subject.Entry.Key)
	}
	hasMoved := l.Detail.Follow(subject)
	if hasMoved {
		l.Tasks.Stop(restSlot)
	}
	previewSoon(l.Host, subject.Entry)
}

func (l *list) Hide() { l.Tasks.Stop(restSlot) }

func (l *list) Actions() []keys.Action { return l.Motions() }

func (l *list) GlobalActions() []keys.Action { return finderKeys.For(l.Context) }
