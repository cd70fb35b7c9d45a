package llm

import (
	"cmp"
	"context"
	"slices"
)

// Embed returns one vector for each text. It does not queue, so that a search never waits behind a backlog of
// memories. The error is an *Error, or the cause of ctx.
func (c *Client) Embed(ctx context.Context, b Backend, texts []string) ([][]float32, error) {
	vectors, failure := c.embed(ctx, b, texts)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	c.record(b, c.backend(b), failure)
	if failure != nil {
		return nil, failure
	}
	return vectors, nil
}

func (c *Client) embed(ctx context.Context, b Backend, texts []string) ([][]float32, *Error) {
	type item struct {
		Index     int
		Embedding []float32
	}
	var reply struct{ Data []item }
	if err := c.fetch(ctx, b, b.URL+"/embeddings", map[string]any{"model": b.Model, "input": texts}, &reply); err != nil {
		return nil, asFailure(b, err)
	}
	// Some servers leave the index out, and some answer out of order.
	slices.SortStableFunc(reply.Data, func(a, b item) int { return cmp.Compare(a.Index, b.Index) })
	var vectors [][]float32
	for _, item := range reply.Data {
		if len(item.Embedding) > 0 && len(item.Embedding) == len(reply.Data[0].Embedding) {
			vectors = append(vectors, item.Embedding)
		}
	}
	if len(vectors) != len(texts) {
		return nil, lasting(CodeBadReply, noVectors.New(), cureEmbeddings)
	}
	return vectors, nil
}
