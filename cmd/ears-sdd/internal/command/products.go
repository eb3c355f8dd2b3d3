package command

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/agent"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/spec"
)

// productChoice is a product to model, and the arguments that name features of it.
type productChoice struct {
	*spec.Inventory
	features []string
}

// chooseProducts returns the products that the arguments reach, or all when there are none.
func chooseProducts(scope scopeFlags, arguments []string) (root string, choices []productChoice, err error) {
	if root, err = scope.root(); err != nil {
		return "", nil, err
	}
	inventories, err := spec.TakeInventories(os.DirFS(root), root)
	if err != nil {
		return "", nil, err
	}
	for _, inventory := range inventories {
		choices = append(choices, productChoice{Inventory: inventory})
	}
	for _, name := range featureArguments(arguments, root) {
		if err := giveToProducts(choices, name); err != nil {
			return "", nil, err
		}
	}
	isPassedOver := func(c productChoice) bool { return len(arguments) > 0 && c.features == nil }
	return root, slices.DeleteFunc(choices, isPassedOver), nil
}

// giveToProducts adds a name to each product in which it means something. A feature's whole name means only that one.
func giveToProducts(choices []productChoice, name string) (refusal error) {
	var takers []int
	for i, choice := range choices {
		features, err := choice.Features(name)
		if slices.Contains(features, name) {
			takers = []int{i}
			break
		}
		if err == nil {
			takers = append(takers, i)
		}
		refusal = cmp.Or(refusal, err)
	}
	if takers == nil {
		return refusal
	}
	for _, i := range takers {
		choices[i].features = append(choices[i].features, name)
	}
	return nil
}

// nextBatch returns a batch of the first product that has work left, and says how much the others have.
func nextBatch(choices []productChoice, limit int, remarks io.Writer) (batch *agent.Batch, err error) {
	product, later := "", 0
	for _, choice := range choices {
		own, err := agent.Next(choice.Inventory, choice.features, limit)
		switch {
		case err != nil:
			return nil, err
		case batch == nil || batch.Remaining == 0:
			product, batch = choice.Product, own
		default:
			later += own.Remaining
		}
	}
	if later > 0 {
		err = write(remarks, fmt.Sprintf(
			"ears-sdd: this batch and its names are of the product in %s; other products have %s to model after it\n",
			format.Plain(cmp.Or(product, ".")), format.Counted(later, "sentence", "sentences")))
	}
	return batch, err
}

func productHeading(folder string) string {
	return "# The product in " + format.Plain(cmp.Or(folder, ".")) + "\n"
}

func errSeveralProducts(what, example string) error {
	return fmt.Errorf("the project holds separate products, and %s is of one; name its folder, as in --project %s",
		what, example)
}
