package schema

import (
	"context"
	"errors"
	"fmt"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"mcploupe/render"
	"mcploupe/result/jsondoc"
)

// A step is one subschema applied to one value. Ordinary data takes under one for each byte.
const baseSteps, stepsPerByte = 200_000, 10

var errCancelled = errors.New("it was cancelled")

// A stepBudget ends a validation whose alternatives multiply. Unlike a time limit, it gives the same
// outcome on a busy machine as on an idle one.
type stepBudget struct {
	ctx         context.Context
	limit, used int
}

// stopped is what a stepBudget panics with, since the validator has no other way out.
type stopped struct{ reason error }

func newStepBudget(ctx context.Context, value jsondoc.Value) stepBudget {
	return stepBudget{ctx: ctx, limit: baseSteps + stepsPerByte*len(value.Raw())}
}

// attach makes the budget a keyword of every subschema that the compiler compiles.
func (b *stepBudget) attach(compiler *jsonschema.Compiler) {
	compiler.AssertVocabs()
	compiler.RegisterVocabulary(&jsonschema.Vocabulary{
		URL:     "mem:///steps",
		Compile: func(*jsonschema.CompilerContext, map[string]any) (jsonschema.SchemaExt, error) { return b, nil },
	})
}

// Validate implements jsonschema.SchemaExt. It counts a step.
func (b *stepBudget) Validate(*jsonschema.ValidatorContext, any) {
	b.used++
	if b.used > b.limit {
		panic(stopped{fmt.Errorf("the schema's alternatives take more than %s steps", render.Comma(b.limit))})
	}
	if b.ctx.Err() != nil {
		panic(stopped{errCancelled})
	}
}
