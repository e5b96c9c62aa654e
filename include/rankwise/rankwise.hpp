#pragma once

// Everything that needs only Eigen and GLPK. Files and reports are in <rankwise/io/...>.
#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/discriminating.hpp"
#include "rankwise/additive/explain.hpp"
#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/additive/uta.hpp"
#include "rankwise/core/statement_parser.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "rankwise/polytope/centres.hpp"
#include "rankwise/polytope/sample.hpp"
