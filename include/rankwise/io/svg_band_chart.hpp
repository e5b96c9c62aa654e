#pragma once

#include "rankwise/io/charts.hpp"
