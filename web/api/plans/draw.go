package plans

import "brickyard/web/route"

func drawRoutes(Options) []route.Route { return nil }
