"""The pages of comparisons, a site's other plans, and the plan editor's sample bill."""
