"""Who was employed when: headcount, joiners, leavers, attrition, age and tenure."""
