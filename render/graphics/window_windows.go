package graphics

import "image"

// WindowCell returns zero: a console does not tell its size in pixels.
func WindowCell(uintptr) image.Point { return image.Point{} }

func mayAsk(uintptr) bool { return true }
