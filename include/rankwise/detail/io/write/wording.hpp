#pragma once

#include "rankwise/io/wording.hpp"
