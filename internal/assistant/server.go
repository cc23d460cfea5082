package assistant

import (
	"context"
	"errors"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"brickyard/client"
)

// callLimit is how long a tool waits for a server that keeps the socket alive and does not answer.
const callLimit = time.Minute

const instructions = `These tools build a house of bricks on a property of a Brickyard server, as one player's character.
The usual order: plan_permit to see the lot, plan_templates to choose a design, plan_check while changing it, plan_save,
plan_commit, then plan_deliver until the house is raised. Only plan_permit with buy, and plan_deliver with buy_missing, spend coins.`

const planFormat = `

A plan is JSON. The lot is w by h tiles, (0,0) is north-west, x runs east and y south, and the street is to the south. Storey 0 is the ground floor.
{"version":1,"w":16,"h":12,"footing":"stone",
 "foundation":[{"x","y","cut"?:"nw|ne|sw|se"}],
 "storeys":[{"floors":[{"x","y","set"}],
  "edges":[{"x","y","side":"north|west","kind":"wall|window|slit|door|arch|low|crenel","set","inside"?:set,"front"?:true}],
  "diagonals":[{"x","y","slant":"rising|falling","kind":"wall|window|low|crenel","set"}]}],
 "stairs":[{"storey","x","y","rises":DIRECTION,"set"}],
 "roofs":[{"storey","x","y","w","h","set"}],
 "furniture":[{"storey","x","y","item","facing":DIRECTION}],
 "chest":{"storey","x","y","facing":DIRECTION}}
DIRECTION is north, east, south or west. A tile's south edge is the north edge of (x,y+1), and its east edge the west edge of (x+1,y).
One outside door is the front door. A stair covers 4 tiles from (x,y), and lands on the next storey beyond them. A roof lies on its storey's walls.
Sets that servers usually have: footings stone, timber; walls stone, fieldstone, brick, sandstone, marble, plaster, timber, log;
floors light_wood, dark_wood, plank, flagstone, cobble, marble, rug; stairs wood, stone; roofs thatch, shingle, slate, tile. plan_permit lists the furniture.`

// NewServer gives the six tools, which reach the game through link.
func NewServer(link *Link, version string) *mcp.Server {
	s := mcp.NewServer(&mcp.Implementation{Name: "brickyard", Title: "Brickyard house plans", Version: version}, &mcp.ServerOptions{Instructions: instructions})
	looks := &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}
	spends := &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	replaces := &mcp.ToolAnnotations{DestructiveHint: new(true), OpenWorldHint: new(false)}

	add(s, link, (*call).permit, &mcp.Tool{
		Name: "plan_permit", Title: "See the lot, and get a permit", Annotations: spends,
		Description: "Start here. Tells the lot's size, your role, what stands there, what its project still needs, your coins, the furniture " +
			"that plans can use, and whether committing a plan needs a building permit. With buy, it buys one if you need it.",
	})
	add(s, link, (*call).templates, &mcp.Tool{
		Name: "plan_templates", Title: "List ready-made plans", Annotations: looks,
		Description: "Lists the ready-made houses that fit the lot, with their storeys and cost in bricks, and the styles. " +
			"Give one to plan_check or plan_save as template.",
	})
	add(s, link, (*call).check, &mcp.Tool{
		Name: "plan_check", Title: "Check a plan", Annotations: looks,
		Description: "Tells what is wrong with a plan and where, and what it would cost. Problems keep it from being committed; warnings do not. " +
			"Give plan or template, or neither for the saved draft. Nothing is stored." + planFormat,
	})
	add(s, link, (*call).save, &mcp.Tool{
		Name: "plan_save", Title: "Save a plan as the draft", Annotations: replaces,
		Description: "Checks a plan, and if it has no problems saves it in place of the property's one draft. Give plan (in the form that plan_check " +
			"describes) or template. It costs nothing and builds nothing. A draft that you have not seen is not replaced.",
	})
	add(s, link, (*call).commit, &mcp.Tool{
		Name: "plan_commit", Title: "Commit the draft", Annotations: replaces,
		Description: "Makes the saved draft the property's project, and tells which bricks are due. Only the owner can. When they have been " +
			"delivered, the house replaces the one that stands; if none are due, that happens at once.",
	})
	add(s, link, (*call).deliver, &mcp.Tool{
		Name: "plan_deliver", Title: "Deliver bricks", Annotations: replaces,
		Description: "Hands in the bricks that you carry and the project needs, on your own property or another's. With buy_missing, it first buys " +
			"the rest with your coins. The last delivery raises the house, in place of the one that stands.",
	})
	return s
}

func add[In interface{ place() Place }](s *mcp.Server, link *Link, run func(*call, context.Context, In) error, tool *mcp.Tool) {
	mcp.AddTool(s, tool, func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		link.mu.Lock()
		defer link.mu.Unlock()
		ctx, cancel := context.WithTimeout(ctx, callLimit)
		defer cancel()
		if err := link.open(ctx); err != nil {
			return nil, nil, err
		}
		c := link.newCall(in.place())
		err := run(c, ctx, in)
		if err != nil {
			c.say("%v", err)
		}
		if errors.Is(err, client.ErrConnectionLost) || ctx.Err() != nil {
			c.say("That may have been done or not. Look with plan_permit or plan_check before you try again.")
		}
		return &mcp.CallToolResult{IsError: err != nil, Content: []mcp.Content{&mcp.TextContent{Text: c.text()}}}, nil, nil
	})
}
