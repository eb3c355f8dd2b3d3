package spec

import (
	"io/fs"

	"github.com/ears-sdd/ears-sdd/spec/internal/work"
)

// Inventory is what the models of a whole project say, and what they lack.
type Inventory = work.Inventory

// InventoryItem is a requirement with its model entry.
type InventoryItem = work.Item

// InventoryName is a term or an effect with its users.
type InventoryName = work.Name

// TakeInventory reads the whole project. root is as in [Options].
// It fails when the configuration or a model cannot be read at all, or models are switched off.
func TakeInventory(files fs.FS, root string) (*Inventory, error) {
	return work.Take(newTree(files, root))
}
