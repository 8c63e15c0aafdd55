package schema

import (
	"slices"

	"mcploupe/result/jsondoc"
	"mcploupe/result/secret"
)

// Masked stands in for a value that is not shown or stored. Members keep their names, and elements their places.
var Masked = jsondoc.NewString(secret.Mask)

func (s *Schema) isSecret() bool {
	return s.keywords.Get("writeOnly").IsTrue() || s.keywords.Get("format").Str() == "password"
}

// IsSecret reports whether the field's value is neither to be shown nor stored.
func (f *Field) IsSecret() bool {
	if f == nil {
		return false
	}
	isSecretByLook := secret.IsTyped(f.Name, f.Text)
	if len(f.Children) > 0 {
		isSecretByLook = secret.IsGroup(f.Name)
	}
	return f.Schema.isSecret() || isSecretByLook && !f.Schema.isChoice() || f.Parent.IsSecret()
}

// isChoice is true of a schema that lists its values, which are then no secret.
func (s *Schema) isChoice() bool { return s.Kind == Boolean || s.Kind == Enum }

// A Secret is a value that was taken out, and where it was.
type Secret struct {
	Path  jsondoc.Path
	Value jsondoc.Value
}

// MaskSecrets returns a value with Masked in place of its password and writeOnly fields.
func (s *Schema) MaskSecrets(value jsondoc.Value) (jsondoc.Value, []Secret) {
	var secrets []Secret
	return redact([]*Schema{s}, value, "", &secrets), secrets
}

// redact takes out what any of the schemas, or any variant of them, marks as secret.
func redact(schemas []*Schema, value jsondoc.Value, path jsondoc.Path, secrets *[]Secret) jsondoc.Value {
	for i := 0; i < len(schemas) && len(schemas) < maxSteps; i++ {
		schemas = append(schemas, schemas[i].Variants()...)
	}
	if path != "" && value.Kind() != jsondoc.Null && slices.ContainsFunc(schemas, (*Schema).isSecret) {
		*secrets = append(*secrets, Secret{path, value})
		return Masked
	}
	switch value.Kind() {
	case jsondoc.Object:
		declared, extra := map[string][]*Schema{}, []*Schema{}
		for _, s := range schemas {
			for _, property := range s.Properties() {
				declared[property.Name] = append(declared[property.Name], property.Schema)
			}
			extra = append(extra, s.Extra())
		}
		var members []jsondoc.Member
		for name, member := range value.Members() {
			if declared[name] == nil {
				declared[name] = slices.Clip(extra)
			}
			if secret.IsArgument(name, member) && !slices.ContainsFunc(declared[name], (*Schema).isChoice) {
				*secrets = append(*secrets, Secret{path.Member(name), member})
				member = Masked
			} else {
				member = redact(declared[name], member, path.Member(name), secrets)
			}
			members = append(members, jsondoc.Member{Name: name, Value: member})
		}
		return jsondoc.NewObject(members...)
	case jsondoc.Array:
		elements := value.List()
		for i, element := range elements {
			var inner []*Schema
			for _, s := range schemas {
				inner = append(inner, append(s.Positions(), s.Items())[min(i, len(s.Positions()))])
			}
			elements[i] = redact(inner, element, path.Element(i), secrets)
		}
		return jsondoc.NewArray(elements...)
	}
	return value
}
