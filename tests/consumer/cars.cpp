#include "cars.hpp"

#include <rankwise/io/table_reader.hpp>

rankwise::Table read_cars() {
  return rankwise::io::parse_table("car,price (min),reach (max)\nAlba,20,300\nBrio,30,400\nCoda,24,360\n");
}
