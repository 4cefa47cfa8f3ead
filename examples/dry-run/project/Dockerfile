FROM registry.orchard.example/base/python:3
