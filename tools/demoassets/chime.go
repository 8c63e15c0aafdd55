package main

import (
	"encoding/binary"
	"math"
)

// chime is the three notes that say a batch is done, as 16-bit mono WAV.
func chime() ([]byte, error) {
	const rate, seconds, noteGap = 11025, 1.8, 0.35
	samples := make([]int16, rate*seconds)
	for i := range samples {
		level := 0.0
		for note, hertz := range []float64{523.25, 659.25, 783.99} {
			if t := float64(i)/rate - noteGap*float64(note); t > 0 {
				level += min(1,
					t*200) * math.Exp(-5*t) * (math.Sin(2*math.Pi*hertz*t) + 0.3*math.Sin(4*math.Pi*hertz*t))
			}
		}
		samples[i] = int16(18000 * level)
	}
	type header struct {
		RIFF                 [4]byte
		Size                 uint32
		WaveFormat           [8]byte
		FormatSize           uint32
		Encoding, Channels   uint16
		Rate, BytesPerSecond uint32
		FrameSize, Bits      uint16
		Data                 [4]byte
		DataSize             uint32
	}
	size := uint32(2 * len(samples))
	file, err := binary.Append(nil, binary.LittleEndian, header{
		[4]byte([]byte("RIFF")), 36 + size, [8]byte([]byte("WAVEfmt ")), 16, 1, 1, rate, 2 * rate, 2, 16,
		[4]byte([]byte("data")), size,
	})
	if err != nil {
		return nil, err
	}
	return binary.Append(file, binary.LittleEndian, samples)
}
