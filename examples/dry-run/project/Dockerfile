FROM registry.orchard.example/python:3
