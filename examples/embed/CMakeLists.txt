cmake_minimum_required(VERSION 3.25)
project(pond CXX)

find_package(shoal REQUIRED)

add_executable(pond pond.cpp)
target_link_libraries(pond PRIVATE shoal::shoal)

add_executable(game ../game.cpp)
target_link_libraries(game PRIVATE shoal::space)
