package bindings

import (
	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/plan/masonry"
)

const planCatalogSection = "plan_catalog"

// PlanCatalog is the sets and furniture that this version builds houses of.
func (s *Set) PlanCatalog() *masonry.Catalog { return s.planCatalog }

// planCatalog keeps the latest that it has read, since each spec loads the scripts anew.
func (c *Compiler) planCatalog(rules *lua.LTable) (*masonry.Catalog, error) {
	text, err := api.EncodeState(rules.RawGetString(planCatalogSection), planCatalogSection)
	if err != nil {
		return nil, err
	}
	if latest := c.latestCatalog.Load(); latest != nil && latest.text == text {
		return latest.catalog, nil
	}
	catalog, err := masonry.ReadCatalog([]byte(text))
	if err != nil {
		return nil, err
	}
	c.latestCatalog.Store(&readCatalog{text, catalog})
	return catalog, nil
}

type readCatalog struct {
	text    string
	catalog *masonry.Catalog
}
