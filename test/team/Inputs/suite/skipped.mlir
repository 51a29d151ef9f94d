// RUN: pair-opt %s $(touch ran)
// RUN: sed s/a/b/ %s | pair-opt --lower-pair
// RUN: pair-opt %s --lower-in-another-build
// RUN: other-opt %s --lower-other
