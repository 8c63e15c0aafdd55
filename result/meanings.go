package result

import "cmp"

// meanings say what each finding means to someone who does not know the protocol.
var meanings = map[string]string{
	"bad-base64":         "The file arrived garbled",
	"bad-encoding":       "Some of its characters cannot be read",
	"call-failed":        "The call failed",
	"corrupt":            "The file will not open properly",
	"cursor-loop":        "A list never ends",
	"empty":              "It is empty",
	"invalid-entry":      "A list has unusable entries",
	"invalid-schema":     "A tool is described wrongly",
	"mime-mismatch":      "The file is not of the type that it claims",
	"mime-missing":       "The file does not say what type it is",
	"nonstandard-base64": "Some apps will not accept this file",
	"output-schema":      "The data is not shaped as promised",
	"oversized":          "It is too large for many apps",
	"size-mismatch":      "The file is not of the size that it claims",
	"stdout-noise":       "The server mixes stray text into its answers",
	"unknown-content":    "Apps will not know this kind of content",
	NotChecked:           "A check could not be made",
	OverLimit:            "Something was too large, and was left out",
	ReadFailed:           "It could not be fetched",
}

// Meaning returns the finding in plain words.
func (f Finding) Meaning() string { return cmp.Or(meanings[f.Code], f.Code) }
