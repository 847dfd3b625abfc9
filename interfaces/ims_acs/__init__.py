"""§7.2: statistics go from IMS to ACS as arrays, under the control strategy."""
