//go:build unix

package graphics

import (
	"image"

	"golang.org/x/sys/unix"
)

// WindowCell returns the size of a cell from that of a terminal's window, or zero.
func WindowCell(terminal uintptr) image.Point {
	size, err := unix.IoctlGetWinsize(int(terminal), unix.TIOCGWINSZ)
	if err != nil || size.Col == 0 || size.Row == 0 {
		return image.Point{}
	}
	return image.Pt(int(size.Xpixel/size.Col), int(size.Ypixel/size.Row))
}

// mayAsk is false for a background job, which the terminal would stop for reading it.
func mayAsk(terminal uintptr) bool {
	foreground, err := unix.IoctlGetInt(int(terminal), unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0)
	return err == nil && foreground == own
}
