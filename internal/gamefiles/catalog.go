package gamefiles

import "brickyard/core/catalog"

func (c *Client) readCatalog(*database) (*catalog.Catalog, error) { return catalog.BuiltIn(), nil }
