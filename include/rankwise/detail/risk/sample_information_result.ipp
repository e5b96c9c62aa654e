#pragma once

#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/find_named.hpp"
#include "rankwise/risk/sample_information_result.hpp"

namespace rankwise::risk {

RANKWISE_INLINE const PartialValue& SampleInformation::evppi_of(std::string_view parameter) const {
  return detail::find_named(evppi, &PartialValue::parameter, "parameter", parameter);
}

}  // namespace rankwise::risk
