package properties

import (
	"cmp"
	"context"

	"brickyard/formats/lxfml"
	"brickyard/internal/export"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

func (a *api) propertyFile(ctx context.Context, caller route.Caller, in ofProperty) (none route.File, _ error) {
	property, err := a.keep(ctx, caller, in.ID)
	if err != nil {
		return none, err
	}
	described, err := a.describe(ctx, property)
	if err != nil {
		return none, err
	}
	if described.Bricks > lxfml.MaxBricks {
		return none, route.Errorf(route.TooLarge, "A download can have %d bricks. For more, an operator can run brickyard model export.", lxfml.MaxBricks)
	}
	if err := a.exporting.Take(ctx); err != nil {
		return none, err
	}
	defer a.exporting.Done()
	file, err := export.Property(ctx, a.Store, property.Property, a.premade)
	if err != nil {
		return none, err
	}
	if file.Bricks() == 0 {
		return none, route.Errorf(route.Refused, "Nothing on this property has bricks to download.")
	}
	xml, err := file.LXFML()
	return common.LXFML(cmp.Or(property.Name, property.OwnerName), xml), err
}

func (a *api) modelFile(ctx context.Context, caller route.Caller, in ofModel) (none route.File, _ error) {
	property, model, err := a.seeModel(ctx, caller, in)
	if err != nil {
		return none, err
	}
	if !mayDownload(caller, property, model) {
		return none, route.Errorf(route.Forbidden, "Only the property's owner, the builder and operators can download a model.")
	}
	if err := a.exporting.Take(ctx); err != nil {
		return none, err
	}
	defer a.exporting.Done()

	var xml []byte
	if model.Blueprint == 0 {
		if xml, err = a.premade(model.LOT); err != nil {
			return none, route.Errorf(route.Refused, "The server does not have that premade model's bricks.")
		}
	} else if xml, err = a.Store.BlueprintData(ctx, model.Blueprint); err == nil {
		xml, _, err = lxfml.Open(xml)
	}
	var joined lxfml.Joined
	if err == nil {
		err = joined.Add(xml, lxfml.At(0, 0, 0))
	}
	if err != nil {
		return none, err
	}
	name := a.describeModel(caller, property, model).Name
	xml, err = joined.XML(name)
	return common.LXFML(name, xml), err
}
