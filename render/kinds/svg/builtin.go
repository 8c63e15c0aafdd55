package svg

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"mcploupe/result/lazy"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

const namespace = "http://www.w3.org/2000/svg"

// oksvg passes over what it does not know without a word, so a file is drawn
// only if everything in it is on these lists.
var (
	drawnElements = strings.Fields(
		"svg g path rect circle ellipse line polyline polygon defs linearGradient radialGradient stop")
	unseenElements  = strings.Fields("title desc metadata")
	drawnProperties = strings.Fields(`id viewBox width height x y x1 y1 x2 y2 cx cy r rx ry fx fy d points transform
		offset
		fill fill-opacity opacity stop-color stop-opacity spreadMethod
		stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin stroke-miterlimit stroke-dasharray
		stroke-dashoffset`)
	// idleProperties change nothing that is drawn.
	idleProperties = lazy.Regexp(`^(xmlns|version|baseProfile|class|role|focusable|overflow|enable-background|` +
		`shape-rendering|clip-rule|(aria|data|font|text)-.*|-.*)$`)
	// usualValues are what oksvg does anyway.
	usualValues = strings.Fields(`fill-rule=nonzero display=inline visibility=visible gradientUnits=objectBoundingBox
		marker=none filter=none preserveAspectRatio=xMidYMid paint-order=normal`)
	plainNumber = lazy.Regexp(`^[-+\d.eE]+(px)?$`)
	lengths     = strings.Fields("width height x y x1 y1 x2 y2 cx cy r rx ry stroke-width")
)

// builtIn returns a renderer for an SVG, or says what in it cannot be drawn.
func builtIn(tokens []xml.Token) (renderer, error) {
	plain, err := simplify(tokens)
	if err != nil {
		return nil, err
	}
	read := func() (*oksvg.SvgIcon, error) {
		return oksvg.ReadIconStream(bytes.NewReader(plain), oksvg.StrictErrorMode)
	}
	icon, err := read()
	if err != nil {
		return nil, fmt.Errorf("it has something unusual (%w)", err)
	}
	// Its coordinates are sixty-fourths, in 32 bits.
	side := max(icon.ViewBox.W, icon.ViewBox.H)
	if icon.ViewBox.W <= 0 || icon.ViewBox.H <= 0 || side < 8 || side > 1e6 {
		return nil, errors.New("it has no size, or an extreme one")
	}
	return func(ctx context.Context, box image.Point) (_ image.Image, err error) {
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("oksvg failed (%v)", fault)
			}
		}()
		icon, _ := read() // drawing changes it
		view := icon.ViewBox
		factor := min(float64(box.X)/view.W, float64(box.Y)/view.H)
		canvas := image.NewRGBA(image.Rect(0, 0, max(1, int(view.W*factor)), max(1, int(view.H*factor))))
		// oksvg scales a stroke's width only when the two axes differ.
		icon.Transform = rasterx.Identity.Scale(factor, factor*1.00001).Translate(-view.X, -view.Y)
		size := canvas.Rect.Size()
		icon.Draw(rasterx.NewDasher(size.X, size.Y,
			stoppable{rasterx.NewScannerGV(size.X, size.Y, canvas, canvas.Rect), ctx}), 1)
		return canvas, nil
	}, nil
}

// stoppable ends a drawing with a panic, since the rasteriser takes no context.
type stoppable struct {
	rasterx.Scanner
	ctx context.Context
}

func (s stoppable) Line(to fixed.Point26_6) {
	if s.ctx.Err() != nil {
		panic(context.Cause(s.ctx))
	}
	s.Scanner.Line(to)
}

// simplify rewrites an SVG with only what is drawn, and each style as an attribute.
func simplify(tokens []xml.Token) ([]byte, error) {
	var out bytes.Buffer
	encoder := xml.NewEncoder(&out)
	depth, skipFrom := 0, 0
	for _, token := range tokens {
		var err error
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			isForeign := token.Name.Space != "" && token.Name.Space != namespace
			depth++
			switch {
			case skipFrom > 0:
			case isForeign || slices.Contains(unseenElements, name):
				skipFrom = depth
			case !slices.Contains(drawnElements, name) || name == "svg" && depth > 1:
				return nil, fmt.Errorf("it has <%s>", name)
			default:
				element := xml.StartElement{Name: xml.Name{Local: name}}
				element.Attr, err = properties(token)
				if err == nil {
					err = encoder.EncodeToken(element)
				}
			}
		case xml.EndElement:
			switch skipFrom {
			case 0:
				err = encoder.EncodeToken(xml.EndElement{Name: xml.Name{Local: token.Name.Local}})
			case depth:
				skipFrom = 0
			}
			depth--
		}
		if err != nil {
			return nil, err
		}
	}
	err := encoder.Close()
	return out.Bytes(), err
}

func properties(element xml.StartElement) ([]xml.Attr, error) {
	values, tag := map[string]string{}, element.Name.Local
	for _, attribute := range element.Attr {
		if attribute.Name.Space == "" || attribute.Name.Local == "href" {
			values[attribute.Name.Local] = strings.TrimSpace(attribute.Value)
		}
	}
	for declaration := range strings.SplitSeq(values["style"], ";") {
		if name, value, ok := strings.Cut(declaration, ":"); ok {
			values[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
	}
	delete(values, "style")
	if tag == "svg" && values["viewBox"] != "" { // the box decides, whatever units these are in
		delete(values, "width")
		delete(values, "height")
	}
	if tag == "rect" && values["rx"]+values["ry"] != "" {
		values["rx"], values["ry"] = cmp.Or(values["rx"], values["ry"]), cmp.Or(values["ry"], values["rx"])
	}
	points := strings.FieldsFunc(values["points"], func(r rune) bool { return r == ',' || r <= ' ' })
	if len(points) == 4 {
		values["points"] += " " + points[2] + " " + points[3] // it would drop a line of two points
	}
	var attributes []xml.Attr
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch value := strings.ReplaceAll(values[name], "currentColor", "black"); {
		case idleProperties().MatchString(name) ||
			slices.Contains(usualValues, name+"="+strings.TrimSuffix(value, " meet")):
		case !slices.Contains(drawnProperties, name),
			slices.Contains(lengths, name) && !strings.HasSuffix(tag, "Gradient") && !plainNumber().MatchString(value):
			return nil, fmt.Errorf("it has %s=%.40q", name, value)
		default:
			attributes = append(attributes, xml.Attr{Name: xml.Name{Local: name}, Value: value})
		}
	}
	return attributes, nil
}
