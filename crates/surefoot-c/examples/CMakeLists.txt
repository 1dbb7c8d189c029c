cmake_minimum_required(VERSION 3.16)
project(stairs C)

find_package(surefoot 0.1 REQUIRED)

add_executable(stairs stairs.c)
target_link_libraries(stairs PRIVATE surefoot::shared $<$<BOOL:${UNIX}>:m>)

add_executable(stairs_static stairs.c)
target_link_libraries(stairs_static PRIVATE surefoot::static)
