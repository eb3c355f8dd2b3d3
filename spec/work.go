package spec

import (
	"io/fs"
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/work"
)

// Inventory is what the models of a whole project say, and what they lack.
type Inventory = work.Inventory

// InventoryItem is a requirement with its model entry.
type InventoryItem = work.Item

// InventoryName is a term or an effect with its users.
type InventoryName = work.Name

// TakeInventories reads the whole project, and returns an inventory for each of its products. root is as in [Options].
// It fails when a configuration or a model cannot be read at all, or every product has models switched off.
func TakeInventories(files fs.FS, root string) (inventories []*Inventory, err error) {
	products := specifiedProducts(files, root)
	isModelled := func(p discover.Product) bool { return p.Config.Enabled(report.Constraints) }
	for _, product := range products {
		if !isModelled(product) && slices.ContainsFunc(products, isModelled) {
			continue
		}
		inventory, err := work.Take(product)
		if err != nil {
			return nil, err
		}
		inventories = append(inventories, inventory)
	}
	return inventories, nil
}
