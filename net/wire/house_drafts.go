package wire

// GetDraft asks for the property's draft.
type GetDraft struct {
	PlanRequest
}

var _ = planRequest[GetDraft, PlanDraft]()

// SaveDraft replaces the property's draft. It may have problems, but must be well formed and on the lot.
type SaveDraft struct {
	PlanRequest
	Plan     Document `wire:"plan"`
	Revision int32    `wire:"revision"` // of the draft that this one was made from; any other is refused
}

var _ = planRequest[SaveDraft, PlanDraft]()

// CheckPlan asks what a plan would cost here and what is wrong with it. It stores nothing.
type CheckPlan struct {
	PlanRequest
	Plan Document `wire:"plan"`
}

var _ = planRequest[CheckPlan, PlanChecked]()

// ListTemplates asks which ready-made plans fit the lot.
type ListTemplates struct {
	PlanRequest
	Style string `wire:"style"` // empty for the default
	Seed  uint32 `wire:"seed"`
}

var _ = planRequest[ListTemplates, TemplateList]()

// GetTemplate asks for a ready-made plan for the lot. It stores nothing.
type GetTemplate struct {
	PlanRequest
	Kind  string `wire:"kind"`
	Style string `wire:"style"` // empty for the default
	Seed  uint32 `wire:"seed"`  // the same seed gives the same plan
}

var _ = planRequest[GetTemplate, PlanTemplate]()

// PlanDraft is a property's draft. Before the first is saved, it is what stands there.
type PlanDraft struct {
	PlanAnswer
	Plan     Document   `wire:"plan"`
	Revision int32      `wire:"revision"`
	Report   PlanReport `wire:"report"`
}

var _ = planAnswer[PlanDraft]()

// PlanChecked answers CheckPlan.
type PlanChecked struct {
	PlanAnswer
	Report PlanReport `wire:"report"`
}

var _ = planAnswer[PlanChecked]()

// PlanTemplate answers GetTemplate.
type PlanTemplate struct {
	PlanAnswer
	Plan   Document   `wire:"plan"`
	Report PlanReport `wire:"report"`
}

var _ = planAnswer[PlanTemplate]()

// TemplateList answers ListTemplates.
type TemplateList struct {
	PlanAnswer
	Style     string           `wire:"style"`
	Styles    []string         `wire:"styles"`
	Templates []ListedTemplate `wire:"templates"`
}

var _ = planAnswer[TemplateList]()

// ListedTemplate is a kind of house that fits the lot.
type ListedTemplate struct {
	Kind    string `wire:"kind"`
	Storeys int32  `wire:"storeys"`
	Bricks  int32  `wire:"bricks"` // what it costs on an empty lot
}

// PlanReport is what the server makes of a plan, against what stands on the property.
type PlanReport struct {
	Problems  []PlanIssue     `wire:"problems"` // these keep it from being committed
	Warnings  []PlanIssue     `wire:"warnings"`
	Pieces    int32           `wire:"pieces"`
	Materials []Material      `wire:"materials"`
	Furniture []FurnitureNeed `wire:"furniture"`
}

// PlanIssue is something that is wrong with a plan, and where.
type PlanIssue struct {
	Code   string `wire:"code"`
	Text   string `wire:"text"`
	Storey int32  `wire:"storey"`
	X      int32  `wire:"x"`
	Y      int32  `wire:"y"`
}

// Material is one line of a bill.
type Material struct {
	LOT       LOT    `wire:"lot"`
	Name      string `wire:"name"`
	Bill      int32  `wire:"bill"`    // what the new pieces cost
	Salvage   int32  `wire:"salvage"` // the discount for pieces that are torn down
	Delivered int32  `wire:"delivered"`
	Due       int32  `wire:"due"`
	Carried   int32  `wire:"carried"` // by the one who asks
}

// FurnitureNeed is how many of one piece of furniture a plan uses, and how many there are for it.
type FurnitureNeed struct {
	Item      string `wire:"item"`
	Used      int32  `wire:"used"`
	Available int32  `wire:"available"`
}
