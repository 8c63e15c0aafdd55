package demo

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type regionSales struct {
	Region     string `json:"region"`
	Orders     int    `json:"orders"`
	Kilos      int    `json:"kilos"`
	Revenue    cents  `json:"revenue"`
	BestSeller string `json:"best_seller"`
}

type salesReport struct {
	Quarter  string        `json:"quarter"`
	Currency string        `json:"currency"`
	Total    cents         `json:"total"`
	Regions  []regionSales `json:"regions"`
}

var salesByQuarter = map[string][]regionSales{
	"Q1": {
		{"North", 318, 590, 1402000, "Night Shift"}, {"South", 201, 352, 861540, "Morning Post"},
		{"East", 144, 240, 633080, "Huila"}, {"West", 276, 515, 1198820, "Morning Post"},
	},
	"Q2": {
		{"North", 365, 671, 1611090, "Morning Post"}, {"South", 259, 468, 1130460, "Yirgacheffe"},
		{"East", 171, 301, 790200, "Huila"}, {"West", 290, 548, 1275030, "Morning Post"},
	},
	"Q3": {
		{"North", 412, 760, 1825050, "Morning Post"}, {"South", 287, 509, 1243000, "Yirgacheffe"},
		{"East", 198, 344, 912075, "Nyeri AA"}, {"West", 341, 633, 1498020, "Night Shift"},
	},
}

const quarterSchema = `{"type": "string", "enum": ["Q1", "Q2", "Q3"], "default": "Q3", "description": "A ` +
	`quarter of 2026"}`

type salesQuery struct {
	Quarter string `json:"quarter"`
}

type chartQuery struct {
	salesQuery
	Measure string `json:"measure"`
	Title   string `json:"title"`
	Dark    bool   `json:"dark"`
}

func addSales(server *mcp.Server) {
	addTool(server, &mcp.Tool{
		Name:        "sales_by_region",
		Title:       "Sales by region",
		Description: "Orders, weight and revenue for one quarter.",
		Annotations: readOnly,
		InputSchema: json.RawMessage(`{"type": "object", "properties": {"quarter": ` + quarterSchema + `}}`),
		OutputSchema: json.RawMessage(`{"type": "object", "properties": {
			"quarter": {"type": "string"}, "currency": {"type": "string"}, "total": {"type": "number"},
			"regions": {"type": "array", "items": {"type": "object", "properties": {
				"region": {"type": "string", "title": "Region"}, "orders": {"type": "integer", "title": "Orders"},
				"kilos": {"type": "integer", "title": "kg"}, "revenue": {"type": "number", "title": "Revenue"},
				"best_seller": {"type": "string", "title": "Best seller"}}}}}}`),
	}, salesByRegion)

	addTool(server, &mcp.Tool{
		Name:        "render_chart",
		Title:       "Draw a sales chart",
		Description: "Draws one quarter's sales as a bar chart, and gives the figures behind it.",
		Annotations: readOnly,
		InputSchema: json.RawMessage(`{"type": "object", "properties": {
			"quarter": ` + quarterSchema + `,
			"measure": {"type": "string", "enum": ["revenue", "orders", "kilos"], "default": "revenue",
		"description": "What the bars show"},
			"title": {"type": "string", "maxLength": 40, "description": "The heading, if not the measure and quarter"},
			"dark": {"type": "boolean", "default": false, "description": "Draw on a dark background"}}}`),
	}, renderChart)
}

func salesByRegion(_ context.Context, _ *mcp.CallToolRequest, in salesQuery) (*mcp.CallToolResult, error) {
	report := salesReport{Quarter: in.Quarter, Currency: "EUR", Regions: salesByQuarter[in.Quarter]}
	for _, region := range report.Regions {
		report.Total += region.Revenue
	}
	answer := say("Sales for %s in %d regions.", in.Quarter, len(report.Regions))
	answer.StructuredContent = report
	return answer, nil
}

func renderChart(_ context.Context, _ *mcp.CallToolRequest, in chartQuery) (*mcp.CallToolResult, error) {
	c := chart{title: in.Title, dark: in.Dark}
	if c.title == "" {
		c.title = in.Quarter + " " + in.Measure + " by region"
	}
	for _, region := range salesByQuarter[in.Quarter] {
		measures := map[string]int{"revenue": int(region.Revenue / 100), "orders": region.Orders, "kilos": region.Kilos}
		c.bars = append(c.bars, bar{region.Region, measures[in.Measure]})
	}
	picture, err := c.png()
	return &mcp.CallToolResult{
		Content:           []mcp.Content{&mcp.ImageContent{Data: picture, MIMEType: "image/png"}},
		StructuredContent: map[string][]regionSales{"regions": salesByQuarter[in.Quarter]},
	}, err
}
