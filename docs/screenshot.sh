#!/usr/bin/env bash
# Takes the README's screenshot in a real terminal. It needs Xvfb, kitty, xdotool and ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/.."
home=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$home"' EXIT
go build -o "$home/mcploupe" .

mkfifo "$home/display"
Xvfb -displayfd 1 -screen 0 1400x1000x24 -nolisten tcp >"$home/display" 2>/dev/null &
read -r display <"$home/display"
export DISPLAY=:$display

env -i DISPLAY="$DISPLAY" PATH="$PATH" HOME="$home" LANG=C.UTF-8 LIBGL_ALWAYS_SOFTWARE=1 \
  kitty --config NONE -o font_family='DejaVu Sans Mono' -o font_size=12 -o background='#16181d' -o window_padding_width=8 \
  -o remember_window_size=no -o initial_window_width=104c -o initial_window_height=38c "$home/mcploupe" --demo 2>/dev/null &
window=$(timeout 60 xdotool search --sync --onlyvisible --class kitty)
xdotool windowfocus --sync "$window" mousemove 1399 999
sleep 3
xdotool type --delay 80 /render_chart
xdotool key --delay 500 Return ctrl+r
sleep 3
import -window "$window" -strip docs/screenshot.png
