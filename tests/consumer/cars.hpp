#pragma once

#include <rankwise/core/table.hpp>

/// Three cars, read by a library of the consumer's own.
rankwise::Table read_cars();
