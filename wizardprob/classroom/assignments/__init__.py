"""An assignment is an ordered choice of exercises with their points. Every paper and export is one's form."""
